//! Adagrad for the fast stage's head and embedding rows.

use rand::Rng;
use softpedal::VECTOR_SIZE;
use softpedal::model::{DIMENSIONS, Head, OUTPUTS};

pub type Row = [f32; DIMENSIONS];

/// Each step also shrinks a row towards zero.
const DECAY: f32 = 0.02;

/// Embedding rows, each with the sum of its squared gradients.
pub struct Rows {
    pub values: Vec<Row>,
    squares: Vec<f32>,
}

impl Rows {
    /// The start value damps the first steps, so that a row seen once learns little.
    pub fn new(values: Vec<Row>) -> Self {
        let squares = vec![0.05; values.len()];
        Self { values, squares }
    }

    pub fn step(&mut self, row: usize, gradient: &Row, rate: f32) {
        self.squares[row] += gradient.iter().map(|part| part * part).sum::<f32>();
        let rate = rate / self.squares[row].sqrt();
        for (value, part) in self.values[row].iter_mut().zip(gradient) {
            *value -= rate * (part + DECAY * *value);
        }
    }
}

/// A head, with the sum of the squared gradients of each weight.
pub struct LearningHead {
    pub head: Box<Head>,
    squares: Box<Head>,
}

impl LearningHead {
    pub fn new(head: Box<Head>) -> Self {
        let squares = Box::default();
        Self { head, squares }
    }

    pub fn random(random: &mut impl Rng) -> Self {
        let mut head = Box::<Head>::default();
        let weights = (head.to_hidden.as_flattened_mut().iter_mut())
            .chain(head.from_hidden.as_flattened_mut())
            .chain(head.direct.as_flattened_mut());
        weights.for_each(|weight| *weight = random.random_range(-0.3..0.3));
        head.bias = [-2.0; OUTPUTS];
        Self::new(head)
    }

    /// Learns from the loss's gradient at the outputs, and returns the gradient at the input.
    pub fn step(
        &mut self,
        input: &[f32; VECTOR_SIZE],
        errors: &[f32; OUTPUTS],
        rate: f32,
    ) -> [f32; VECTOR_SIZE] {
        let Self { head, squares } = self;
        let (hidden, _) = head.run(input);
        let at_hidden = std::array::from_fn(|unit| {
            f32::from(hidden[unit] > 0.0) * dot(&head.from_hidden[unit], errors)
        });
        let at_input = std::array::from_fn(|i| {
            dot(&head.to_hidden[i], &at_hidden) + dot(&head.direct[i], errors)
        });
        for (i, &value) in input.iter().enumerate() {
            descend(
                &mut head.to_hidden[i],
                &mut squares.to_hidden[i],
                &at_hidden,
                value,
                rate,
            );
            descend(
                &mut head.direct[i],
                &mut squares.direct[i],
                errors,
                value,
                rate,
            );
        }
        for (unit, &value) in hidden.iter().enumerate() {
            descend(
                &mut head.from_hidden[unit],
                &mut squares.from_hidden[unit],
                errors,
                value,
                rate,
            );
        }
        descend(
            &mut head.hidden_bias,
            &mut squares.hidden_bias,
            &at_hidden,
            1.0,
            rate,
        );
        descend(&mut head.bias, &mut squares.bias, errors, 1.0, rate);
        at_input
    }
}

fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn descend<const N: usize>(
    weights: &mut [f32; N],
    squares: &mut [f32; N],
    errors: &[f32; N],
    input: f32,
    rate: f32,
) {
    for i in 0..N {
        let gradient = input * errors[i];
        squares[i] += gradient * gradient;
        weights[i] -= rate * gradient / (squares[i] + 1.0).sqrt();
    }
}
