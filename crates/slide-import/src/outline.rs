//! Cuts a text at its labels, and pairs each start with its goal.

use crate::labels::{Label, Role};
use crate::line_message::LineMessage;
use crate::lines::{Line, mark_walls, single_spaced};

/// Every line of the text is a label, one of the titles, or in one section.
pub struct Outline {
    pub titles: Vec<Line>,
    sections: Vec<Section>,
}

struct Section {
    role: Role,
    /// The line of its label.
    line: usize,
    lines: Vec<Line>,
}

/// The lines of one or more starts, and of the goal that the text gives them.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub lines: &'a [Line],
    pub goal: Option<&'a [Line]>,
}

impl Outline {
    /// `None` if the text has no labels.
    pub fn of(lines: &[Line]) -> Option<Self> {
        let lines = single_spaced(lines);
        let label = |at: usize| {
            let next = || lines[at + 1..].iter().copied().find(|line| !line.is_blank());
            (!lines[at].is_blank()).then(|| Label::of(lines[at], next()))?
        };
        (0..lines.len()).filter_map(label).find(|label| !label.is_doubtful)?;

        let mut outline = Self { titles: Vec::new(), sections: Vec::new() };
        let mut section = Section { role: Role::Start, line: 0, lines: Vec::new() };
        for (at, &line) in lines.iter().enumerate() {
            match label(at) {
                Some(Label { role, rest, .. }) => {
                    let next = Section { role, line: line.number, lines: Vec::from_iter(rest) };
                    outline.add(std::mem::replace(&mut section, next));
                }
                None => section.lines.push(line.clone()),
            }
        }
        outline.sections.push(section);
        outline.sections.iter_mut().for_each(|section| mark_walls(&mut section.lines));
        Some(outline)
    }

    /// Adds a section without the titles at its end, which belong to the label that follows.
    fn add(&mut self, mut section: Section) {
        let is_preamble = section.line == 0;
        let lines = &section.lines;
        let is_drawn = |at: usize| {
            let is_row = at > 0 && lines[at].has_shape_of(&lines[at - 1])
                || lines.get(at + 1).is_some_and(|below| lines[at].has_shape_of(below));
            let is_title = lines[at].is_heading() && !is_row && (at > 0 || is_preamble);
            !lines[at].is_blank() && !is_title
        };
        let end = (0..lines.len()).rfind(|&at| is_drawn(at)).map_or(0, |last| last + 1);
        let is_empty = lines[..end].iter().all(|line| line.is_blank() || line.is_comment());
        let titles = section.lines.extract_if(end.., |line| !line.is_blank());
        self.titles.extend(titles.filter(|line| !line.is_comment()));
        if !is_preamble || !is_empty {
            self.sections.push(section);
        }
    }

    /// The boards without their labels, starts first, for telling the format.
    pub fn boards(&self) -> Vec<Line> {
        let mut sections = Vec::from_iter(&self.sections);
        sections.sort_by_key(|section| section.role);
        let lines =
            |section: &Section| [&section.lines[..], &[Line::new(section.line, "")]].concat();
        sections.into_iter().flat_map(lines).collect()
    }

    /// Starts and goals may alternate in either order, or one goal may come before or after all.
    pub fn parts(&self) -> Result<Vec<Part<'_>>, LineMessage> {
        let sections = &self.sections;
        if let Some(empty) = sections.iter().find(|it| it.lines.iter().all(Line::is_blank)) {
            return Err(LineMessage::new(empty.line, "no board follows this label"));
        }
        let (goals, starts): (Vec<&Section>, Vec<&Section>) =
            sections.iter().partition(|section| section.role == Role::Goal);
        let is_shared = goals.len() == 1
            && [sections.first(), sections.last()].iter().flatten().any(|it| it.role == Role::Goal);
        let are_paired = sections.chunks(2).all(|it| it.len() == 2 && it[0].role != it[1].role);
        if let Some(goal) = goals.last().filter(|_| starts.is_empty() || !is_shared && !are_paired)
        {
            let message = "it is not clear which board this goal is for; write `Start:` above \
                           each start, and give each its own `Goal:`";
            return Err(LineMessage::new(goal.line, message));
        }
        let goal = |at: usize| goals.get(if is_shared { 0 } else { at }).map(|it| &it.lines[..]);
        Ok((0..starts.len()).map(|at| Part { lines: &starts[at].lines, goal: goal(at) }).collect())
    }
}
