//! An editor with one current file. In a source, `$0` marks the cursor.

use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};

use crate::text::{Encoding, each, list, string};
use crate::wire::{Wire, eventually};

pub const PUBLISH: &str = "textDocument/publishDiagnostics";

/// How an editor can take an edit.
#[derive(Clone, Copy, Debug)]
pub struct ClientSupport {
    pub resolve: bool,
    pub apply_edit: bool,
    pub document_changes: bool,
}

impl ClientSupport {
    pub const ALL: Self = Self { resolve: true, apply_edit: true, document_changes: true };
    pub const RESOLVE_ONLY: Self = Self { apply_edit: false, ..Self::ALL };
    pub const NONE: Self = Self { resolve: false, apply_edit: false, document_changes: false };

    pub fn every_combination() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            resolve: bits & 1 != 0,
            apply_edit: bits & 2 != 0,
            document_changes: bits & 4 != 0,
        })
    }
}

pub struct Client {
    pub wire: Wire,
    pub encoding: Encoding,
    pub support: ClientSupport,
    /// The capabilities that the server announced.
    pub capabilities: Value,
    pub uri: String,
    pub text: String,
    pub version: i32,
    pub cursor: usize,
    /// What the server has sent, and no test has taken.
    pub inbox: Vec<Value>,
    /// Whether the server's requests get an answer.
    pub replies: bool,
    requests: u32,
}

impl Client {
    pub fn with(source: &str) -> Self {
        Self::with_encoding(Encoding::Utf16, source)
    }

    pub fn with_encoding(encoding: Encoding, source: &str) -> Self {
        let mut client = Self::start(encoding, ClientSupport::ALL, json!({}));
        client.open(source);
        client
    }

    /// Unless the settings say otherwise, no time limit ends a search, however slow the machine.
    pub fn start(encoding: Encoding, support: ClientSupport, settings: Value) -> Self {
        Self::start_with(encoding, support, settings, |_| {})
    }

    /// `adjust` may change the parameters of `initialize`.
    pub fn start_with(
        encoding: Encoding,
        support: ClientSupport,
        settings: Value,
        adjust: impl FnOnce(&mut Value),
    ) -> Self {
        let wire = Wire::start_with(&[], settings["timeLimit"] != 0, None);
        Self::on(wire, encoding, support, settings, adjust)
    }

    pub fn remembering_in(cache: &Path, settings: Value) -> Self {
        let wire = Wire::start_with(&[], true, Some(cache));
        Self::on(wire, Encoding::Utf16, ClientSupport::ALL, settings, |_| {})
    }

    fn on(
        wire: Wire,
        encoding: Encoding,
        support: ClientSupport,
        mut settings: Value,
        adjust: impl FnOnce(&mut Value),
    ) -> Self {
        let mut client = Self {
            wire,
            encoding,
            support,
            capabilities: Value::Null,
            uri: "file:///puzzles/stdin.slide".to_owned(),
            text: String::new(),
            version: 0,
            cursor: 0,
            inbox: Vec::new(),
            replies: true,
            requests: 0,
        };
        for (name, default) in [("timeLimit", 0), ("threads", 2)] {
            settings.as_object_mut().unwrap().entry(name).or_insert(default.into());
        }
        let resolved = if support.resolve { json!(["edit"]) } else { json!([]) };
        let capabilities = json!({
            "general": { "positionEncodings": [encoding.name()] },
            "window": { "workDoneProgress": true },
            "textDocument": {
                "codeAction": { "resolveSupport": { "properties": resolved } },
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
                "publishDiagnostics": { "relatedInformation": true },
            },
            "workspace": {
                "applyEdit": support.apply_edit,
                "workspaceEdit": { "documentChanges": support.document_changes },
                "inlayHint": { "refreshSupport": true },
                "codeLens": { "refreshSupport": true },
            },
        });
        let mut params =
            json!({ "capabilities": capabilities, "initializationOptions": { "slide": settings } });
        adjust(&mut params);
        client.capabilities = client.request("initialize", params).unwrap()["capabilities"].take();
        assert_eq!(client.capabilities["positionEncoding"], encoding.name());
        client.notify("initialized", json!({}));
        client
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.wire.send(json!({ "method": method, "params": params }));
    }

    /// Sends a request without waiting, and returns its id.
    pub fn begin(&mut self, method: &str, params: Value) -> u32 {
        self.requests += 1;
        self.wire.send(json!({ "id": self.requests, "method": method, "params": params }));
        self.requests
    }

    #[track_caller]
    pub fn answer(&mut self, id: u32) -> Result<Value, Value> {
        let mut answer = self.take(|message| message["id"] == id && message["method"].is_null());
        if answer["error"].is_null() {
            Ok(answer["result"].take())
        } else {
            Err(answer["error"].take())
        }
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        let id = self.begin(method, params);
        self.answer(id)
    }

    /// The oldest message of this sort, waited for if necessary.
    #[track_caller]
    pub fn take(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(at) = self.inbox.iter().position(&wanted) {
            return self.inbox.remove(at);
        }
        let began = Instant::now();
        loop {
            let message = self.wire.receive(began);
            if self.replies && message["method"].is_string() && !message["id"].is_null() {
                let applies = message["method"] == "workspace/applyEdit";
                let result = applies.then(|| json!({ "applied": true }));
                self.wire.send(json!({ "id": message["id"], "result": result }));
            }
            if wanted(&message) {
                return message;
            }
            self.inbox.push(message);
        }
    }

    #[track_caller]
    pub fn params_of(&mut self, method: &str) -> Value {
        self.take(|message| message["method"] == method)["params"].take()
    }

    pub fn configure(&mut self, settings: Value) {
        self.notify(
            "workspace/didChangeConfiguration",
            json!({ "settings": { "slide": settings } }),
        );
    }

    pub fn open(&mut self, source: &str) {
        self.load(source);
        self.version = 1;
        let file =
            json!({ "uri": self.uri, "languageId": "slide", "version": 1, "text": self.text });
        self.notify("textDocument/didOpen", json!({ "textDocument": file }));
    }

    pub fn close(&mut self) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri } }));
    }

    /// Sends a whole new text.
    pub fn write(&mut self, source: &str) {
        self.load(source);
        self.changed(json!({ "text": self.text }));
    }

    /// Changes the first `old`, and sends only that range.
    #[track_caller]
    pub fn replace(&mut self, old: &str, new: &str) {
        let start = self.text.find(old).unwrap();
        let range = self.range(start, start + old.len());
        self.text.replace_range(start..start + old.len(), new);
        self.cursor = start;
        self.changed(json!({ "range": range, "text": new }));
    }

    fn load(&mut self, source: &str) {
        (self.cursor, self.text) = (source.find("$0").unwrap_or(0), source.replacen("$0", "", 1));
    }

    fn changed(&mut self, change: Value) {
        self.version += 1;
        let file = json!({ "uri": self.uri, "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": file, "contentChanges": [change] }),
        );
    }

    #[track_caller]
    pub fn go_to(&mut self, needle: &str) -> &mut Self {
        self.cursor = self.text.find(needle).unwrap();
        self
    }

    pub fn range(&self, start: usize, end: usize) -> Value {
        let position = |offset| self.encoding.position(&self.text, offset);
        json!({ "start": position(start), "end": position(end) })
    }

    #[track_caller]
    pub fn slice(&self, range: &Value) -> &str {
        &self.text[self.encoding.span(&self.text, range)]
    }

    /// Parameters that suit any request about the cursor or the file, with `extra` on top.
    pub fn params(&self, extra: Value) -> Value {
        let mut params = json!({
            "textDocument": { "uri": self.uri },
            "position": self.encoding.position(&self.text, self.cursor),
            "range": self.range(0, self.text.len()),
            "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 },
            "options": { "tabSize": 4, "insertSpaces": true },
        });
        params.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        params
    }

    #[track_caller]
    pub fn ask_with(&mut self, method: &str, extra: Value) -> Result<Value, Value> {
        self.request(&format!("textDocument/{method}"), self.params(extra))
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str) -> Value {
        self.ask_with(method, json!({})).unwrap()
    }

    /// The first diagnostics of the current version that pass the test.
    #[track_caller]
    pub fn diagnostics_when(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        let (uri, version) = (self.uri.clone(), self.version);
        let mut message = self.take(|message| {
            let params = &message["params"];
            message["method"] == PUBLISH
                && params["uri"] == uri
                && params["version"] == version
                && test(&params["diagnostics"])
        });
        message["params"]["diagnostics"].take()
    }

    #[track_caller]
    pub fn diagnostics(&mut self) -> Value {
        self.diagnostics_when(|_| true)
    }

    #[track_caller]
    pub fn wait_for_codes(&mut self, codes: &[&str]) -> Value {
        self.diagnostics_when(|diagnostics| each(diagnostics, "code") == codes)
    }

    /// Waits until there are so many hints, and each has all its counts.
    #[track_caller]
    pub fn wait_for_counts(&mut self, puzzles: usize) -> Value {
        let is_exact =
            |label: &&str| !["between", "at least", "at most"].iter().any(|it| label.contains(it));
        eventually(|| {
            Some(self.ask("inlayHint")).filter(|hints| {
                each(hints, "label").into_iter().filter(is_exact).count() == puzzles
            })
        })
    }

    #[track_caller]
    pub fn hover(&mut self) -> String {
        string(&self.ask("hover")["contents"]["value"]).to_owned()
    }

    /// The hover, once no search has more to add.
    #[track_caller]
    pub fn final_hover(&mut self) -> String {
        eventually(|| {
            Some(self.hover()).filter(|text| !text.contains("ing…") && !text.contains("Still"))
        })
    }

    #[track_caller]
    pub fn actions(&mut self) -> Value {
        self.ask_with("codeAction", json!({ "range": self.range(self.cursor, self.cursor) }))
            .unwrap()
    }

    /// Waits for the action, which may depend on a search.
    #[track_caller]
    pub fn action(&mut self, title: &str) -> Value {
        eventually(|| list(&self.actions()).iter().find(|action| action["title"] == title).cloned())
    }

    /// The text after choosing the action, or the message with which the server refuses it.
    #[track_caller]
    pub fn choose(&mut self, action: &Value) -> Result<String, String> {
        if !action["edit"].is_null() {
            return Ok(self.edited(&action["edit"]));
        }
        if action["command"].is_null() {
            assert!(self.support.resolve, "{action}");
            let resolved = self.request("codeAction/resolve", action.clone());
            return resolved
                .map(|action| self.edited(&action["edit"]))
                .map_err(|error| string(&error["message"]).to_owned());
        }
        assert!(self.support.apply_edit, "{action}");
        self.request("workspace/executeCommand", action["command"].clone()).unwrap();
        let outcome = self.take(|message| {
            message["method"] == "workspace/applyEdit" || message["method"] == "window/showMessage"
        });
        match outcome["params"]["message"].as_str() {
            Some(refusal) => Err(refusal.to_owned()),
            None => Ok(self.edited(&outcome["params"]["edit"])),
        }
    }

    #[track_caller]
    pub fn edited(&self, edit: &Value) -> String {
        if !self.support.document_changes {
            return self.encoding.apply(&self.text, &edit["changes"][&self.uri]);
        }
        let change = &edit["documentChanges"][0];
        assert_eq!(change["textDocument"], json!({ "uri": self.uri, "version": self.version }));
        self.encoding.apply(&self.text, &change["edits"])
    }

    /// Waits for new progress on this puzzle, and returns how many states its search has seen.
    #[track_caller]
    pub fn progress_of(&mut self, puzzle: &str) -> u64 {
        self.discard_messages();
        let states = |message: &Value| {
            let report = message["params"]["value"]["message"].as_str()?.strip_prefix(puzzle)?;
            let count = report.split_once(", ")?.1.split_once(" state")?.0;
            count.replace(',', "").parse().ok().filter(|&states| states > 0)
        };
        states(&self.take(|message| states(message).is_some())).unwrap()
    }

    /// Waits for the progress that is on show to end.
    #[track_caller]
    pub fn wait_for_progress_end(&mut self) {
        self.take(|message| message["params"]["value"]["kind"] == "end");
    }

    /// Drops all that the server sent before it had caught up with us.
    pub fn discard_messages(&mut self) {
        self.ask("foldingRange");
        self.inbox.clear();
    }
}
