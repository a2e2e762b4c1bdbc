import { parse } from "slidec";

const game = parse(`
board { AA.B. / XX.B. / C..DD / C.EEE / ..... }
lengthwise all
moves straight
target X at right
`)[0].play();

const part = (id) => document.getElementById(id);
let chosen = "X";

function button(text, change) {
  const made = document.createElement("button");
  made.textContent = text;
  made.onclick = () => {
    change();
    draw();
  };
  return made;
}

function cell(name, row, column) {
  const made = button(name, () => (chosen = name));
  made.style.gridArea = `${row + 1} / ${column + 1}`;
  made.style.background = `hsl(${name.charCodeAt(0) * 67} 70% ${name === chosen ? 55 : 80}%)`;
  made.style.visibility = name === "." ? "hidden" : "visible";
  return made;
}

function draw() {
  const cells = game.board().flatMap((names, row) => names.map((name, column) => cell(name, row, column)));
  part("board").replaceChildren(...cells);
  const moves = game.legalMoves().filter((move) => move.startsWith(`${chosen}:`));
  part("moves").replaceChildren(...moves.map((move) => button(move, () => game.move(move))));
  part("status").textContent = game.isSolved() ? "Solved!" : `Fewest moves left: ${game.movesLeft()}`;
}

part("undo").onclick = () => {
  game.undo();
  draw();
};
part("hint").onclick = () => {
  const hint = game.hint({ timeLimit: 1 });
  if (hint === null) return;
  chosen = hint.split(":")[0];
  draw();
  part("status").textContent = `Try ${hint}`;
};
draw();
