//! Embeddings without a download: latent semantic analysis, by orthogonal iteration.

use ndarray::{Array1, Array2, Axis};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::Vector;

const DIMENSIONS: usize = 300;
const ROUNDS: usize = 3;

/// Projects `vectors` onto the main directions of those at the `training` positions.
pub fn learn(vectors: &[Vector], width: usize, training: &[usize], seed: u64) -> Array2<f32> {
    let rows: Vec<_> = training.iter().map(|&at| &vectors[at]).collect();
    let mut columns = vec![Vector::new(); width];
    for (row, vector) in (0..).zip(&rows) {
        for &(column, value) in *vector {
            columns[column as usize].push((row, value));
        }
    }
    let columns: Vec<_> = columns.iter().collect();
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let shape = (width, DIMENSIONS.min(width).min(rows.len()));
    let mut directions = Array2::from_shape_simple_fn(shape, || random.random_range(-1.0..1.0));
    for _ in 0..ROUNDS {
        let over_comments = orthonormal(&product(&rows, &directions));
        directions = orthonormal(&product(&columns, &over_comments));
    }
    product(&vectors.iter().collect::<Vec<_>>(), &directions)
}

fn product(sparse: &[&Vector], dense: &Array2<f32>) -> Array2<f32> {
    let dense = dense.as_standard_layout();
    let row_of = |vector: &&Vector| {
        let mut sum = Array1::zeros(dense.ncols());
        for &(row, value) in *vector {
            sum.scaled_add(value, &dense.row(row as usize));
        }
        sum.to_vec()
    };
    let values = sparse.par_iter().flat_map_iter(row_of).collect();
    Array2::from_shape_vec((sparse.len(), dense.ncols()), values).expect("one row for each vector")
}

/// Gram-Schmidt on the columns, worked out from their small matrix of dot products. A column that
/// adds nothing to those before it becomes zero.
fn orthonormal(matrix: &Array2<f32>) -> Array2<f32> {
    let products = matrix.t().dot(matrix).mapv(f64::from);
    // Row i says how to mix the old columns into the new column i.
    let mut mixes = Array2::<f64>::eye(matrix.ncols());
    for done in 0..mixes.nrows() {
        let (earlier, mut rest) = mixes.view_mut().split_at(Axis(0), done);
        let overlaps = earlier.dot(&products.row(done));
        let whole = products[(done, done)];
        let left = whole - overlaps.dot(&overlaps);
        let mut next = rest.row_mut(0);
        next -= &overlaps.dot(&earlier);
        next *= if left > 1e-5 * whole {
            left.sqrt().recip()
        } else {
            0.0
        };
    }
    matrix.dot(&mixes.t().mapv(|part| part as f32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_that_occur_together_get_one_direction() {
        let training = [vec![(0, 1.0), (1, 1.0)], vec![(2, 2.0), (3, 2.0)]];
        let alone = [0, 1, 2].map(|term| vec![(term, 1.0)]);
        let rows = learn(&[&training[..], &alone].concat(), 4, &[0, 1], 1);
        let likeness = rows.dot(&rows.t());
        assert!((likeness[(2, 3)] - 0.5).abs() < 1e-4, "{likeness}");
        assert!(likeness[(2, 4)].abs() < 1e-4, "{likeness}");
    }
}
