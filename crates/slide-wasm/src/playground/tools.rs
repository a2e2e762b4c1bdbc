//! The playground's operations that make a text, or need none.

use std::error::Error;

use serde_json::{Value, json};
use slide_api::internal::binding::{self, Options};
use slide_api::internal::syntax::decode;
use slide_api::{Limits, ScrambleOptions, SolveOptions, Solver, parse};

use super::request::{Shuffled, Tool};
use super::searches::{MEMORY_LIMIT, TIME_LIMIT};
use crate::clock;

pub struct Tools {
    solver: Solver,
}

impl Tools {
    pub fn new() -> Self {
        let limits = Limits::default().time(TIME_LIMIT).memory(MEMORY_LIMIT);
        Self { solver: Solver::with_clock(limits, clock::now) }
    }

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
