//! Takes the settings that the editor sends, or asks it for them.

use std::sync::Arc;

use serde_json::{Value, json};
use slide_native::lock;
use tower_lsp::lsp_types::notification::{DidChangeConfiguration, Notification};
use tower_lsp::lsp_types::{ConfigurationItem, MessageType, Registration};

use super::server::Server;
use crate::settings::SECTION;

impl Server {
    /// The settings of `initialize` hold wherever later ones say nothing.
    pub async fn set_initial_settings(&self, given: &Value) {
        let warnings = lock(&self.workspace).configure_initially(given);
        self.show_warnings(warnings).await;
    }

    pub async fn change_settings(&self, given: &Value) {
        let warnings = lock(&self.workspace).configure(given);
        self.show_warnings(warnings).await;
    }

    /// Runs as a task of its own, because a handler must never wait for the editor's reply. An
    /// empty reply means that the settings were removed only if the editor has reported a change.
    pub async fn pull_settings(self: Arc<Self>, have_changed: bool) {
        let item = ConfigurationItem { scope_uri: None, section: Some(SECTION.to_owned()) };
        let reply = self.client.configuration(vec![item]).await;
        if let Some(given) = reply.iter().flatten().find(|given| have_changed || !given.is_null()) {
            self.change_settings(given).await;
        }
    }

    /// Asks to be told when our settings change. It too runs as a task of its own.
    pub async fn register_for_settings(self: Arc<Self>) {
        let registration = Registration {
            id: SECTION.to_owned(),
            method: DidChangeConfiguration::METHOD.to_owned(),
            register_options: Some(json!({ "section": SECTION })),
        };
        let _ = self.client.register_capability(vec![registration]).await;
    }

    async fn show_warnings(&self, warnings: Vec<String>) {
        for warning in warnings {
            self.client.show_message(MessageType::WARNING, warning).await;
        }
    }
}
