//! L-BFGS (Nocedal 1980), one step at a time, so that the caller decides when to stop.

use std::collections::VecDeque;

use ndarray::Array1;

/// How many past steps shape the next one.
const MEMORY: usize = 10;
const MOST_HALVINGS: usize = 20;

/// Minimises a smooth convex `objective`, which gives the loss and its gradient at a point.
pub struct Lbfgs<F> {
    objective: F,
    /// Roughly the inverse of the loss's second derivative by each weight.
    step_sizes: Array1<f32>,
    /// Past steps, each with the change of the gradient over it.
    history: VecDeque<(Array1<f32>, Array1<f32>)>,
    gradient: Array1<f32>,
    loss: f64,
    pub weights: Array1<f32>,
}

impl<F: FnMut(&Array1<f32>) -> (f64, Array1<f32>)> Lbfgs<F> {
    /// `step_sizes` of all ones will do where the features are of like scale.
    pub fn new(weights: Array1<f32>, step_sizes: Array1<f32>, mut objective: F) -> Self {
        let (loss, gradient) = objective(&weights);
        Self {
            objective,
            step_sizes,
            history: VecDeque::new(),
            gradient,
            loss,
            weights,
        }
    }

    /// Moves the weights and returns how far the loss fell, or `None` where it falls no further.
    pub fn step(&mut self) -> Option<f64> {
        let mut step = self.direction();
        for _ in 0..MOST_HALVINGS {
            let weights = &self.weights + &step;
            let (loss, gradient) = (self.objective)(&weights);
            let (fall, promised) = (self.loss - loss, -f64::from(step.dot(&self.gradient)));
            if fall > 1e-4 * promised.max(0.0) {
                self.remember(step, &gradient - &self.gradient);
                (self.weights, self.loss, self.gradient) = (weights, loss, gradient);
                return Some(fall);
            }
            step *= 0.5;
        }
        None
    }

    fn remember(&mut self, step: Array1<f32>, change: Array1<f32>) {
        if step.dot(&change) > 0.0 {
            self.history.push_front((step, change));
            self.history.truncate(MEMORY);
        }
    }

    fn direction(&self) -> Array1<f32> {
        let mut direction = -&self.gradient;
        let mut parts = Vec::new();
        for (step, change) in &self.history {
            let part = step.dot(&direction) / step.dot(change);
            direction.scaled_add(-part, change);
            parts.push(part);
        }
        direction *= &self.step_sizes;
        if let Some((step, change)) = self.history.front() {
            direction *= step.dot(change) / change.dot(&(change * &self.step_sizes));
        }
        for ((step, change), part) in self.history.iter().zip(parts).rev() {
            let taken = change.dot(&direction) / step.dot(change);
            direction.scaled_add(part - taken, step);
        }
        direction
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn finds_the_bottom_of_a_narrow_valley() {
        let (curvature, bottom) = (array![[101.0, 99.0], [99.0, 101.0]], array![3.0, -2.0]);
        let mut solver = Lbfgs::new(Array1::zeros(2), Array1::ones(2), |weights| {
            let away = weights - &bottom;
            let gradient: Array1<f32> = curvature.dot(&away);
            (f64::from(gradient.dot(&away)) / 2.0, gradient)
        });
        (0..15).map_while(|_| solver.step()).for_each(drop);
        let away = &solver.weights - &bottom;
        assert!(away.dot(&away) < 1e-6, "{away}");
    }
}
