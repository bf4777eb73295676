//! The encoder against PyTorch, on every instruction set, and with weights that do not fit.

use fearless_simd::{Level, dispatch, prelude::*};
use serde::Deserialize;
use serde_json::Value;

use super::{ENCODER_TOKENS, Encoder, OUTPUTS, Tensors, linear::Linear, math};
use crate::Result;

/// A line of the file that `models/training/parity_fixture.py` writes.
#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Tensor {
        name: String,
        shape: Vec<usize>,
        steps: Vec<f32>,
    },
    Case {
        ids: Vec<u16>,
        outputs: [f32; OUTPUTS],
    },
}

fn fixture() -> Vec<Line> {
    let lines = include_str!("../../../tests/encoder/parity.jsonl").lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn cases() -> impl Iterator<Item = (Vec<u16>, [f32; OUTPUTS])> {
    fixture().into_iter().filter_map(|line| match line {
        Line::Case { ids, outputs } => Some((ids, outputs)),
        Line::Tensor { .. } => None,
    })
}

fn encoder_with(heads: usize, change: impl Fn(&str, &mut Vec<f32>)) -> Result<Encoder> {
    let lines = fixture();
    Encoder::from_tensors(heads, |wanted| {
        lines.iter().find_map(|line| match line {
            Line::Tensor { name, shape, steps } if name == wanted => {
                let mut values = steps.iter().map(|steps| steps / 1024.0).collect();
                change(name, &mut values);
                Some((shape.clone(), values))
            }
            _ => None,
        })
    })
}

fn encoder() -> Encoder {
    encoder_with(2, |_, _| {}).unwrap()
}

fn largest_miss(encoder: &Encoder) -> f32 {
    let pairs = cases().flat_map(|(ids, expected)| encoder.run(&ids).into_iter().zip(expected));
    let misses = pairs.map(|(ours, theirs)| (ours - theirs).abs());
    misses.max_by(f32::total_cmp).unwrap()
}

#[test]
fn outputs_are_pytorchs_but_for_rounding() {
    const TOLERANCE: f32 = 0.1;
    let miss = largest_miss(&encoder());
    assert!(miss < TOLERANCE, "{miss}");
    let wrong_heads = encoder_with(4, |_, _| {}).unwrap();
    assert!(largest_miss(&wrong_heads) > 3.0 * TOLERANCE);
}

#[test]
fn any_ids_give_finite_outputs() {
    let encoder = encoder();
    assert_eq!(encoder.vocabulary_size(), 40);
    for ids in [&[][..], &[40, u16::MAX], &[7; 1000]] {
        assert!(encoder.run(ids).iter().all(|output| output.is_finite()));
    }
    assert_eq!(encoder.run(&[7; 1000]), encoder.run(&[7; ENCODER_TOKENS]));
}

#[test]
fn unfit_tensors_are_refused_by_name() {
    let spoilers: [fn(&mut Vec<f32>); 2] = [Vec::clear, |values| values[0] = f32::NAN];
    for spoil in spoilers {
        let result = encoder_with(2, |name, values| {
            if name == "layers.1.up.weight" {
                spoil(values);
            }
        });
        assert!(
            result
                .err()
                .unwrap()
                .to_string()
                .contains("layers.1.up.weight")
        );
    }
    for heads in [0, 3, 8, usize::MAX] {
        assert!(encoder_with(heads, |_, _| {}).is_err(), "{heads} heads");
    }
}

/// The JSON pointers of all sizes and lists.
fn parts(value: &Value, at: String) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, v)| (key.clone(), v)).collect(),
        Value::Array(items) => items.iter().take(1).map(|v| ("0".into(), v)).collect(),
        _ => Vec::new(),
    };
    let inner = inner
        .into_iter()
        .flat_map(|(key, v)| parts(v, format!("{at}/{key}")));
    inner
        .chain((!value.is_object()).then(|| at.clone()))
        .collect()
}

#[test]
fn a_stored_encoder_is_invalid_or_runs_whatever_was_changed() {
    let stored = serde_json::to_value(encoder()).unwrap();
    let mut refused = 0;
    for part in parts(&stored, String::new()) {
        let replacements: Vec<Value> = match stored.pointer(&part).unwrap() {
            Value::Array(items) => [&items[..0], &items[1..]].map(Value::from).into(),
            Value::Number(number) if number.is_f64() => vec![f32::MAX.into()],
            _ => [0, 255, u32::MAX].map(Value::from).into(),
        };
        for replacement in replacements {
            let mut changed = stored.clone();
            *changed.pointer_mut(&part).unwrap() = replacement;
            match serde_json::from_value::<Encoder>(changed) {
                Ok(encoder) if encoder.is_valid() => _ = encoder.run(&[39; 21]),
                _ => refused += 1,
            }
        }
    }
    assert!(refused > 50, "{refused}");
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let older = [
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let older = [None];
    older.into_iter().flatten().chain([best]).collect()
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let encoder = encoder();
    for (ids, _) in cases() {
        let expected = encoder.run_at(Level::baseline(), &ids);
        for level in levels() {
            assert_eq!(encoder.run_at(level, &ids), expected, "{level:?}, {ids:?}");
        }
    }
}

fn gelu_and_exp2<S: Simd>(simd: S, x: f32) -> (f32, f32) {
    let x = S::f32s::splat(simd, x);
    (math::gelu(simd, x)[0], math::exp2(simd, -x.abs())[0])
}

#[test]
fn approximations_keep_their_bounds() {
    const STEP: f64 = 1.0 / 256.0;
    let density = |x: f64| (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt();
    let mut share_below = 0.0;
    for x in (-20_000..20_000).map(|step| f64::from(step) * STEP) {
        share_below += density(x - STEP / 2.0) * STEP;
        let (gelu, exp2) = dispatch!(Level::new(), simd => gelu_and_exp2(simd, x as f32));
        assert!(
            (f64::from(gelu) - x * share_below).abs() < 1e-3,
            "gelu({x})"
        );
        let exact = (-x.abs()).exp2();
        assert!(
            (f64::from(exp2) - exact).abs() < 6e-5 * exact + 1e-18,
            "exp2({x})"
        );
    }
}

#[test]
fn the_largest_products_do_not_overflow() {
    fn sum<S: Simd>(simd: S, layer: &Linear) -> f32 {
        let signs = [1.0, -1.0].map(|sign| [S::f32s::splat(simd, sign); 16]);
        layer.apply(simd, signs.as_flattened())[0][0]
    }
    let tensor = |name: &str| match name {
        "all.bias" => Some((vec![4], vec![0.0; 4])),
        _ => Some((vec![4, 32], [[1.0; 16], [-1.0; 16]].concat().repeat(4))),
    };
    let layer = Linear::new(&Tensors(&tensor), "all", 32, 4).unwrap();
    for level in levels() {
        let sum = dispatch!(level, simd => sum(simd, &layer));
        assert!((sum - 32.0).abs() < 0.5, "{level:?}: {sum}");
    }
}
