//! Writing out what a misère solver knows, and reading it back.

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::misere::forms::Forms;
use crate::misere::node::{Id, ZERO};
use crate::misere::solver::MisereSolver;
use crate::misere::sums::{copies_that_matter, tidy, Sums};
use crate::misere::translate::Translation;
use crate::outcome::Outcome;
use crate::solver::audit::{check_follows, is_sampled, scattered, Audit};
use crate::solver::saving::Loading;
use crate::store::saved::{damaged, SavedReader, SavedWriter};
use crate::support::room::expect_entries;

const ENGINE: &str = "MisereSolver";

impl<G: ImpartialGame> MisereSolver<G>
where
    G::Position: Serialize + DeserializeOwned,
{
    /// The outcomes, canonical forms and values of sums that this solver has found, as bytes for
    /// [`load`](Self::load).
    ///
    /// It has the argument of [`Solver::save`](crate::Solver::save).
    ///
    /// # Errors
    ///
    /// Those of [`Solver::save`](crate::Solver::save).
    pub fn save(&self, rules: &str) -> Result<Vec<u8>, Error> {
        let mut writer = SavedWriter::new(ENGINE, rules)?;
        writer.list(self.forms.nodes.len())?;
        self.forms.nodes.iter().try_for_each(|node| writer.item(&&node.options[..]))?;
        writer.map(|batch| {
            let mut forms =
                self.findings.translation.forms.iter().filter_map(|(key, &id)| Some((key, id?)));
            forms.try_for_each(|(position, id)| batch.offer(position, || (position.clone(), id)))
        })?;
        writer.map(|batch| {
            let mut sums = self.forms.added.iter();
            sums.try_for_each(|(pair, &sum)| batch.offer(pair, || (pair.0, pair.1, sum)))
        })?;
        self.forms.sums.write_slots(&mut writer)?;
        self.findings.outcomes.write_slots(&mut writer)?;
        writer.finish()
    }

    /// Adds what [`save`](Self::save) wrote to what this solver knows.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::load`](crate::Solver::load).
    pub fn load(&mut self, rules: &str, bytes: &[u8]) -> Result<(), Error> {
        let reader = SavedReader::new(bytes, ENGINE, rules, self.forms.limits())?;
        let mut translation = Translation::new();
        let result = self.load_into(&mut translation, reader);
        if result.is_ok() {
            std::mem::swap(&mut self.findings.translation, &mut translation);
        }
        translation.release(&mut self.forms);
        result
    }

    /// Forms and their sums are true of every game, so they go straight into the store. The forms of
    /// positions go into `translation`, with those that were known before.
    fn load_into(
        &mut self,
        translation: &mut Translation<G::Position>,
        mut reader: SavedReader<'_>,
    ) -> Result<(), Error> {
        let forms = &mut self.forms;
        // This solver may have numbered the same forms differently.
        let mut own_ids = OwnIds(Vec::new());
        for _ in 0..reader.list()? {
            let options = own_ids.of_all(reader.item()?)?;
            own_ids.0.push(forms.intern(options)?);
        }
        let mut sample = Vec::new();
        let length = reader.list()?;
        expect_entries(&mut translation.forms, length, forms.bytes(), forms.limits());
        for index in 0..length {
            let (position, id): (G::Position, Id) = reader.item()?;
            sample.extend(is_sampled(index, length).then(|| position.clone()));
            translation.learn(forms, position, own_ids.of(id)?)?;
        }
        for _ in 0..reader.list()? {
            let (left, right, sum) = reader.item()?;
            forms.remember_sum(own_ids.of(left)?, own_ids.of(right)?, own_ids.of(sum)?)?;
        }

        forms.sums.agenda.budget.elsewhere = forms.bytes() - forms.sums.bytes();
        let sums = Sums(&forms.nodes);
        let mut values = Loading::new(&sums, &forms.sums);
        values.read(&mut reader, |sum| own_ids.of_all(sum).map(tidy))?;
        values.merge(&forms.sums)?;
        values.finish(&mut forms.sums);

        for (position, id) in
            self.findings.translation.forms.iter().filter_map(|(key, &id)| Some((key, id?)))
        {
            translation.learn(forms, position.clone(), id)?;
        }
        audit_forms(&self.game, translation, forms, &sample)?;
        let game = &self.game;
        self.findings.with_evaluator(forms, |evaluator| {
            let mut outcomes = Loading::new(game, evaluator);
            if reader.version > 1 {
                outcomes.read(&mut reader, Ok)?;
            }
            reader.finish()?;
            outcomes.merge(evaluator)?;
            outcomes.audit(Outcome::Win)?;
            outcomes.finish(evaluator);
            Ok(())
        })
    }
}

/// For each saved number of a form, its number in this store.
struct OwnIds(Vec<Id>);

impl OwnIds {
    fn of(&self, saved: Id) -> Result<Id, Error> {
        let own = self.0.get(saved as usize).copied();
        own.ok_or_else(|| damaged("it names a form that it does not have"))
    }

    fn of_all(&self, saved: Vec<Id>) -> Result<Vec<Id>, Error> {
        saved.into_iter().map(|id| self.of(id)).collect()
    }
}

/// Checks that each position of a sample has the form that those of its options give it.
fn audit_forms<G: ImpartialGame>(
    game: &G,
    translation: &Translation<G::Position>,
    forms: &mut Forms,
    sample: &[G::Position],
) -> Result<(), Error> {
    let form_of = |position: &G::Position| translation.form_of(position);
    let mut audit = Audit::new(game);
    for position in scattered(sample) {
        let Some(options) = audit.options_of(position) else { continue };
        check_follows(options.iter().flatten().all(|(part, _)| form_of(part).is_some()))?;
        // A sum is not stored if the game now lists its parts in another order.
        let add = |total, (part, copies): &(G::Position, u64)| {
            let id = form_of(part)?;
            (0..copies_that_matter(id, *copies).ok()?)
                .try_fold(total, |sum, _| forms.added(sum, id))
        };
        let ids = options.iter().map(|parts| parts.iter().try_fold(ZERO, add));
        if let Some(ids) = ids.collect() {
            check_follows(Some(forms.intern(ids)?) == form_of(position))?;
        }
    }
    Ok(())
}
