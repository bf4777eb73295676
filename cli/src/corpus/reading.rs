//! Turns rows into examples with a reading's expressions.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use minijinja::value::{Serde, Value, ValueKind};
use minijinja::{Environment, Expression, UndefinedBehavior};
use softpedal::{Category, model::OUTPUTS};

use super::recipe::{Corpus, Reading};
use super::{Example, HIDE, MODERATOR, averaged, files, output_of};

pub fn read(corpus: &Corpus, reading: &Reading, data: &Path) -> Result<Vec<Example>> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.add_filter("unescape", |text: String| {
        html_escape::decode_html_entities(&text).into_owned()
    });
    let keep = Formula::new(&environment, reading.keep.as_deref().unwrap_or("true"))?;
    let text = Formula::new(&environment, &reading.text)?;
    let formulas = label_sources(reading).map(|source| Formula::new(&environment, source));
    let formulas = formulas.into_iter().collect::<Result<Vec<_>>>()?;

    let mut examples = Vec::new();
    for row in files::rows(corpus, reading, data)? {
        let row = Value::from(Serde(&row));
        if !keep.value(&row)?.is_true() {
            continue;
        }
        let mut labels = [None; OUTPUTS];
        for (label, formula) in labels.iter_mut().zip(&formulas) {
            *label = formula.label(&row)?;
        }
        examples.push(Example {
            weight: reading.weight.unwrap_or(1.0),
            offset: reading.offset,
            doubt: reading.doubt,
            ..Example::new(&text.value(&row)?.to_string(), &corpus.name, labels)
        });
    }
    examples.retain(|example| !example.text.is_empty());
    ensure!(!examples.is_empty(), "a reading finds no text");
    Ok(averaged(examples))
}

fn label_sources(reading: &Reading) -> [&str; OUTPUTS] {
    let mut sources = ["none"; OUTPUTS];
    // These two are so rare that a corpus which does not label them has next to none.
    sources[output_of(Category::Meta)] = "0";
    sources[output_of(Category::Advertisement)] = "0";
    sources[HIDE] = reading.hide.as_deref().unwrap_or("none");
    sources[MODERATOR] = reading.moderator.as_deref().unwrap_or("none");
    for (&category, source) in &reading.categories {
        sources[output_of(category)] = source;
    }
    sources
}

/// An expression that names itself in its errors.
struct Formula<'a> {
    source: &'a str,
    expression: Expression<'a, 'a>,
}

impl<'a> Formula<'a> {
    fn new(environment: &'a Environment<'a>, source: &'a str) -> Result<Self> {
        let expression = environment.compile_expression(source);
        let expression = expression.with_context(|| format!("in {source:?}"))?;
        Ok(Self { source, expression })
    }

    fn value(&self, row: &Value) -> Result<Value> {
        let source = self.source;
        let value = self.expression.eval(row.clone());
        let value = value.with_context(|| format!("in {source:?}"))?;
        ensure!(!value.is_undefined(), "{source:?} names no column");
        Ok(value)
    }

    fn label(&self, row: &Value) -> Result<Option<f32>> {
        let value = self.value(row)?;
        Ok(match value.kind() {
            ValueKind::None => None,
            ValueKind::Bool => Some(value.is_true().into()),
            ValueKind::Number => Some(f64::try_from(value)? as f32),
            _ => bail!("{:?} gives {value:?}, which is no number", self.source),
        })
    }
}
