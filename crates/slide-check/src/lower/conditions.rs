//! Lowers the `lock` statements, and the conditions that they and exits wait for.

use slide_model::{BlockSpec, Condition, KeyId, Keys};
use slide_syntax::tree::{Names, Wait};
use slide_syntax::{Keyword, Span, truncated};

use super::context::Lowering;
use super::drawn_board::{DrawnBoard, NameId};
use crate::code::Code;
use crate::diagnostic::Diagnostic;

/// Every step tests a block's locks, and a picture has a sign for each condition.
const MAX_LOCKS_PER_BLOCK: usize = 64;

impl Lowering<'_> {
    /// For each name, the conditions of its locks, sorted.
    pub(super) fn lower_locks(&mut self, drawn_board: &DrawnBoard) -> Vec<Vec<Condition>> {
        let mut locks_by_name: Vec<Vec<Condition>> = vec![Vec::new(); drawn_board.names.len()];
        for statement in self.scope.all().filter(|statement| statement.is(Keyword::Lock)) {
            let covered = self.covered(drawn_board, statement);
            self.used_spans.extend(covered.iter().map(|&(_, mention)| mention));
            let wait = statement.wait().filter(|_| !covered.is_empty());
            let Some(condition) = wait.and_then(|wait| self.condition(drawn_board, wait)) else {
                continue;
            };
            for (name_id, mention) in covered {
                let locks = &mut locks_by_name[name_id];
                let Err(index) = locks.binary_search(&condition) else { continue };
                if locks.len() == MAX_LOCKS_PER_BLOCK {
                    let message = format!("a block has at most {MAX_LOCKS_PER_BLOCK} locks");
                    let error = Diagnostic::new(Code::TooLarge, message, mention, "one too many");
                    self.diagnostics.push(error.help("list the keys in one `lock`"));
                    return locks_by_name;
                }
                locks.insert(index, condition);
            }
        }
        locks_by_name
    }

    pub(super) fn condition(&mut self, drawn_board: &DrawnBoard, wait: &Wait) -> Option<Condition> {
        let names = match wait {
            // No board has so many blocks that the cap could matter.
            Wait::Any(number) => {
                return Some(Condition::AnyOut(self.text[*number].parse().unwrap_or(u32::MAX)));
            }
            Wait::Parity(Keyword::Odd) => return Some(Condition::OddOut),
            Wait::Parity(_) => return Some(Condition::EvenOut),
            Wait::Blocks(names) => names,
        };
        if let Some(error) = self.misworded(drawn_board, names) {
            return self.fail(error);
        }
        let named = self.without_errors(|this| this.listed_names(drawn_board, names))?;
        if let (Names::List(words), []) = (names, &named[..]) {
            return self.fail(drawn_board.unknown_block(&self.text[words[0]], words[0]));
        }
        let keys = named.into_iter().map(|(name_id, mention)| self.key(name_id, mention));
        keys.collect::<Option<Keys>>().map(Condition::KeysOut)
    }

    /// The error for a list in which a word is no name, but part of a condition as people would say it.
    fn misworded(&self, drawn_board: &DrawnBoard, names: &Names) -> Option<Diagnostic> {
        let Names::List(words) = names else { return None };
        let is_wording = |word: &str| {
            word.parse::<u32>().is_ok() && words.len() == 1
                || Keyword::among(&[Keyword::Any, Keyword::And, Keyword::Out], word).is_some()
        };
        let &word = words.iter().find(|&&it| {
            is_wording(&self.text[it]) && drawn_board.lookup(&self.text[it]).is_none()
        })?;
        let error = drawn_board.unknown_block(&self.text[word], word);
        let error = Diagnostic { fixes: Vec::new(), ..error };
        Some(match self.text[word].parse::<u32>() {
            Ok(count) => error.did_you_mean(&format!("any {count}")),
            Err(_) => error.help(
                "a condition is `any 2 out`, `odd out`, `even out`, or one list such as `A B out`",
            ),
        })
    }

    fn key(&mut self, name_id: NameId, mention: Span) -> Option<KeyId> {
        if self.key_of(name_id).is_none() {
            if self.keys.len() == Keys::MAX {
                let message = format!("conditions may name at most {} blocks", Keys::MAX);
                let error = Diagnostic::new(Code::TooLarge, message, mention, "one too many");
                return self.fail(error.help("count the blocks instead, as in `any 20 out`"));
            }
            self.keys.push((name_id, mention));
        }
        self.key_of(name_id)
    }

    pub(super) fn key_of(&self, name_id: NameId) -> Option<KeyId> {
        self.keys.iter().position(|key| key.0 == name_id).map(|index| index as KeyId)
    }

    /// Reports the keys that cannot leave. The specs are by [`NameId`].
    pub(super) fn check_keys(&mut self, specs: &[Vec<BlockSpec>]) {
        for &(name_id, mention) in &self.keys {
            let BlockSpec { name, class, .. } = &specs[name_id][0];
            if !class.can_leave() {
                let name = truncated(name);
                let error = Diagnostic::new(
                    Code::NoExit,
                    format!("`{name}` has no exit"),
                    mention,
                    "this waits for it to leave",
                );
                self.diagnostics
                    .push(error.help(format!("add one, such as `exit {name} at right`")));
            }
        }
    }
}
