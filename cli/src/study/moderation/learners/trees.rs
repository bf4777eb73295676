//! Gradient-boosted trees, by `forust-ml`.

use forust_ml::{GradientBooster, Matrix};

use super::{Representation, Sample, Vector};

/// The library takes dense columns, so it gets only those that part the classes best.
const MOST_COLUMNS: usize = 1000;
/// About this many of them are drawn for each tree.
const COLUMNS_PER_TREE: f64 = 30.0;
const BINS: u16 = 16;
/// The library's default of 1 would keep a rare word from ever making a leaf.
const LEAST_LEAF_WEIGHT: f32 = 0.1;

/// The log-odds of each of `asked`.
pub fn predict(
    sample: &Sample,
    depth: usize,
    rounds: usize,
    rate: f32,
    asked: &[&Vector],
) -> Vec<f32> {
    let places = places_of_best_columns(sample);
    // With no terms at all, one empty column keeps the library going.
    let width = sample.width.clamp(1, MOST_COLUMNS);
    // It bins by percentiles, which for a term are all zero. So it learns only whether one occurs.
    let cell = |value: f32| match sample.representation {
        Representation::Tfidf => f64::from(value > 0.0),
        Representation::Embeddings => value.into(),
    };
    let by_column = |vectors: &[&Vector]| {
        let mut values = vec![0.0; width * vectors.len()];
        for (row, vector) in vectors.iter().enumerate() {
            for &(column, value) in *vector {
                if let Some(place) = places[column as usize] {
                    values[place * vectors.len() + row] = cell(value);
                }
            }
        }
        values
    };
    let (vectors, labels): (Vec<_>, Vec<_>) = sample
        .rows
        .iter()
        .map(|&(vector, rejected)| (vector, f64::from(rejected)))
        .unzip();
    let mut booster = GradientBooster::default()
        .set_iterations(rounds)
        .set_max_depth(depth)
        .set_learning_rate(rate)
        .set_colsample_bytree((COLUMNS_PER_TREE / width as f64).min(1.0))
        .set_nbins(BINS)
        .set_min_leaf_weight(LEAST_LEAF_WEIGHT)
        .set_parallel(false);
    let fitted = booster.fit_unweighted(
        &Matrix::new(&by_column(&vectors), vectors.len(), width),
        &labels,
        None,
    );
    fitted.expect("the values are finite");
    let logits = booster.predict(&Matrix::new(&by_column(asked), asked.len(), width), false);
    logits.into_iter().map(|logit| logit as f32).collect()
}

/// For each column, its rank by the classes' standardised difference, if it is among the best.
fn places_of_best_columns(sample: &Sample) -> Vec<Option<usize>> {
    let classes = sample.totals();
    let separation = |column| {
        let [no, yes] = classes
            .each_ref()
            .map(|class| class.mean_and_variance(column));
        (yes.0 - no.0).powi(2) / (yes.1 + no.1 + f32::EPSILON)
    };
    let mut columns: Vec<_> = (0..sample.width).collect();
    columns.sort_by(|&a, &b| separation(b).total_cmp(&separation(a)));
    let mut places = vec![None; sample.width];
    for (place, &column) in columns.iter().take(MOST_COLUMNS).enumerate() {
        places[column] = Some(place);
    }
    places
}
