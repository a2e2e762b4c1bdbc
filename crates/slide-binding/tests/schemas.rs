//! The committed schemas are those of the types. `UPDATE_EXPECT=1 cargo test` writes them anew.

use expect_test::expect_file;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;
use slide_api::{Analysis, Grade, Level};
use slide_binding::records::{Distance, Report, Solution};

/// The results of the Python and JavaScript libraries, besides levels.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is wanted")]
struct Records(Report, Solution, Grade, Distance, Analysis);

fn schema<T: JsonSchema>() -> String {
    // The generator of TypeScript knows no later draft.
    let settings = SchemaSettings::draft07().for_serialize();
    let generator =
        settings.with_transform(RecursiveTransform(for_other_languages)).into_generator();
    serde_json::to_string_pretty(&generator.into_root_schema_for::<T>()).unwrap() + "\n"
}

/// Takes out what is true only of the Rust types.
fn for_other_languages(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::String(words)) = schema.get_mut("description") {
        *words = words
            .replace("`None`", "null")
            .replace("[`", "`")
            .replace("`]", "`")
            .replace('\n', " ");
    }
    // A field that may be left out is left out, and is null only if its words say that it may hold that.
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let fields = schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    for (_, field) in fields.filter(|(name, _)| !required.contains(&name.as_str().into())) {
        if field["description"].as_str().is_some_and(|it| it.contains("holds `None`")) {
            continue;
        }
        if field["type"][1] == "null" {
            field["type"] = field["type"][0].take();
        } else if field["anyOf"][1]["type"] == "null" {
            let fields = field.as_object_mut().unwrap();
            let choices = fields.remove("anyOf").unwrap();
            fields.extend(choices[0].as_object().unwrap().clone());
        }
    }
}

#[test]
fn the_schema_of_a_level_is_current() {
    expect_file!["../../slide-api/src/level.schema.json"].assert_eq(&schema::<Level>());
}

#[test]
fn the_schema_of_the_libraries_is_current() {
    expect_file!["../records.schema.json"].assert_eq(&schema::<Records>());
}
