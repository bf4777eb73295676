//! The paper's ways to choose a rater's answers and to describe the rater by them.

use std::fmt;

use ndarray::{Array1, Array2, ArrayView2};
use softpedal::{ByClass, Conformity};

use super::design::{Answer, Rater};

/// Stands in for a conformity that the answers leave undefined.
const UNKNOWN_CONFORMITY: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Controversial,
    Balanced,
    Aggressive,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    GeneralConformity,
    WeightedConformity,
    BothConformities,
    ClassBased,
    AnnotationBased,
}

impl Selection {
    pub const ALL: [Self; 4] = [
        Self::Controversial,
        Self::Balanced,
        Self::Aggressive,
        Self::Random,
    ];

    /// Puts shuffled answers in the order in which they are taken.
    pub fn rank(self, answers: &[Answer]) -> Vec<Answer> {
        let merit = |answer: &Answer| match self {
            Self::Controversial | Self::Balanced => answer.others.controversy(),
            Self::Aggressive => answer.others.share(),
            Self::Random => 0.0,
        };
        let mut ranked: Vec<_> = answers
            .iter()
            .map(|answer| (merit(answer), *answer))
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let ranked = ranked.into_iter().map(|(_, answer)| answer);
        if self == Self::Balanced {
            by_turns(ranked)
        } else {
            ranked.collect()
        }
    }
}

/// Takes the classes in turn while both last. The class is the other raters' majority: the rater's
/// own label is not known before the question is asked.
fn by_turns(ranked: impl Iterator<Item = Answer>) -> Vec<Answer> {
    let mut taken = [0; 2];
    let turn = |answer: Answer| {
        let class = usize::from(!answer.others.majority());
        taken[class] += 1;
        ((taken[class], class), answer)
    };
    let mut turns: Vec<_> = ranked.map(turn).collect();
    turns.sort_by_key(|(turn, _)| *turn);
    turns.into_iter().map(|(_, answer)| answer).collect()
}

impl Method {
    pub const ALL: [Self; 5] = [
        Self::GeneralConformity,
        Self::WeightedConformity,
        Self::BothConformities,
        Self::ClassBased,
        Self::AnnotationBased,
    ];

    /// A row for each rater, from their first `count` answers under the selection.
    pub fn describe_all(
        self,
        raters: &[Rater],
        selection: Selection,
        count: usize,
        vectors: ArrayView2<f32>,
    ) -> Array2<f32> {
        let describe = |rater: &Rater| self.describe(&selection.rank(&rater.dev), count, vectors);
        let cells: Vec<_> = raters.iter().flat_map(describe).collect();
        let shape = (raters.len(), cells.len() / raters.len());
        Array2::from_shape_vec(shape, cells).expect("all descriptions are of one length")
    }

    fn describe(self, ranked: &[Answer], count: usize, vectors: ArrayView2<f32>) -> Vec<f32> {
        let answers = &ranked[..count.min(ranked.len())];
        let conformity = || Conformity::of(answers.iter().map(|one| (one.others, one.hide)));
        match self {
            Self::GeneralConformity => figures(&[conformity().general]),
            Self::WeightedConformity => figures(&[conformity().weighted]),
            Self::BothConformities => figures(&[conformity().general, conformity().weighted]),
            Self::ClassBased => {
                let means = [false, true].map(|hide| class_mean(answers, hide, vectors));
                means.into_iter().flatten().collect()
            }
            Self::AnnotationBased => {
                let mut row = Vec::new();
                for &Answer { text, hide, others } in answers {
                    row.extend(vectors.row(text));
                    row.extend([others.controversy() as f32, 1.0 - others.share() as f32]);
                    row.extend([hide, hide == others.majority()].map(f32::from));
                }
                row.resize(count * (vectors.ncols() + 4), 0.0);
                row
            }
        }
    }
}

fn figures(measures: &[ByClass]) -> Vec<f32> {
    let figures = measures
        .iter()
        .flat_map(|one| [one.show, one.hide, one.all]);
    figures
        .map(|figure| figure.unwrap_or(UNKNOWN_CONFORMITY) as f32)
        .collect()
}

/// The mean vector of the texts with this label; zeros where there is none.
fn class_mean(answers: &[Answer], hide: bool, vectors: ArrayView2<f32>) -> Array1<f32> {
    let class = || answers.iter().filter(|answer| answer.hide == hide);
    let zero = Array1::zeros(vectors.ncols());
    let sum = class().fold(zero, |sum, answer| sum + vectors.row(answer.text));
    sum / class().count().max(1) as f32
}

impl fmt::Display for Selection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Controversial => "most controversial",
            Self::Balanced => "class-balanced",
            Self::Aggressive => "most aggressive",
            Self::Random => "random",
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::GeneralConformity => "General conformity",
            Self::WeightedConformity => "Weighted conformity",
            Self::BothConformities => "Both conformities",
            Self::ClassBased => "Class-based",
            Self::AnnotationBased => "Annotation-based",
        })
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;
    use softpedal::Votes;

    use super::*;

    /// Four texts: the rater's label, then the others' votes for "hide" and for "show".
    fn answers() -> Vec<Answer> {
        let rows = [(false, 0, 4), (true, 4, 0), (false, 3, 1), (true, 2, 2)];
        let answer = |(text, (own, hide, show))| Answer {
            text,
            hide: own,
            others: Votes { hide, show },
        };
        rows.into_iter().enumerate().map(answer).collect()
    }

    fn described(method: Method, count: usize) -> Vec<f32> {
        let vectors = array![[1.0], [2.0], [4.0], [8.0]];
        method.describe(
            &Selection::Controversial.rank(&answers()),
            count,
            vectors.view(),
        )
    }

    #[test]
    fn each_selection_has_its_order() {
        let expected = [[3, 2, 0, 1], [3, 0, 2, 1], [1, 2, 3, 0], [0, 1, 2, 3]];
        for (selection, expected) in Selection::ALL.into_iter().zip(expected) {
            let ranked = selection.rank(&answers());
            assert!(
                ranked.iter().map(|answer| answer.text).eq(expected),
                "{selection}"
            );
        }
    }

    #[test]
    fn conformity_comes_from_the_chosen_answers_only() {
        let both = [1.0, 0.5, 2.0 / 3.0, 0.625, 0.5, 1.75 / 3.0];
        assert_eq!(described(Method::BothConformities, 3), both);
        assert_eq!(described(Method::GeneralConformity, 3), both[..3]);
        assert_eq!(described(Method::WeightedConformity, 3), both[3..]);
    }

    #[test]
    fn a_class_is_its_mean_vector_or_zeros() {
        assert_eq!(described(Method::ClassBased, 3), [2.5, 8.0]);
        assert_eq!(described(Method::ClassBased, 1), [0.0, 8.0]);
    }

    #[test]
    fn an_annotation_is_its_vector_and_four_figures() {
        let row = described(Method::AnnotationBased, 5);
        assert_eq!(row[..5], [8.0, 1.0, 0.5, 1.0, 1.0]);
        assert_eq!(row[10..15], [1.0, 0.0, 1.0, 0.0, 1.0]);
        assert_eq!(row[20..], [0.0; 5]);
    }
}
