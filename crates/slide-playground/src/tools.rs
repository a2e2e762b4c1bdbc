//! The playground's operations that make a text, or need none.

use std::error::Error;

use serde_json::{Value, json};
use slide_api::{ScrambleOptions, SolveOptions, Solver, parse};
use slide_binding::{self as binding, Options};
use slide_syntax::decode;

use crate::request::{Shuffled, Tool};
use slide_binding::clock;

pub struct Tools {
    pub solver: Solver,
}

impl Tools {
    pub fn answer(&self, tool: Tool) -> Value {
        self.run(tool).unwrap_or_else(|why| json!({ "refusal": why.to_string() }))
    }

    fn run(&self, tool: Tool) -> Result<Value, Box<dyn Error>> {
        Ok(match tool {
            Tool::Decode { bytes } => {
                json!({ "text": decode(&bytes).map_err(|it| it.to_string())?.0, "notes": [] })
            }
            Tool::Import { source, options } => {
                let imported = Options::from_json(&options.to_string())
                    .and_then(|it| binding::import(&source, &it));
                let imported = imported.map_err(|failure| failure.message)?;
                json!({ "text": imported.text, "notes": imported.notes })
            }
            Tool::Shuffle(board) => json!({ "text": self.shuffled(&board)?, "notes": [] }),
            Tool::Race { board, method } => {
                let (puzzles, method) = (parse(&self.shuffled(&board)?)?, method.parse()?);
                let began = clock::now();
                let solved =
                    self.solver.solve(&puzzles[0], &SolveOptions::default().method(method))?;
                // A search that runs out gives another method's solution, which must not count for this one.
                let solution = solved.solution.filter(|it| it.method == Some(method));
                json!({ "length": solution.map(|it| it.length), "seconds": (clock::now() - began).as_secs_f64() })
            }
        })
    }

    fn shuffled(
        &self,
        &Shuffled { rows, columns, seed }: &Shuffled,
    ) -> Result<String, Box<dyn Error>> {
        Ok(self.solver.scramble(&ScrambleOptions::new(rows, columns, seed))?)
    }
}
