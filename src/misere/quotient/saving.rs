//! Writing out a quotient, and reading it back.

use serde::de::DeserializeOwned;
use serde::Serialize;

use crate::error::Error;
use crate::game::ImpartialGame;
use crate::misere::quotient::growth::{option_bytes, ORDER};
use crate::misere::quotient::monoid::{Monoid, Position, IDENTITY};
use crate::misere::quotient::of_game::{as_heaps, GameQuotient};
use crate::misere::quotient::{options_of, Quotient};
use crate::solver::audit::{check_follows, is_sampled, Audit};
use crate::store::saved::{damaged, SavedReader, SavedWriter};
use crate::support::footprint::owned_bytes;
use crate::support::hash::Map;
use crate::support::room::{make_room, table_bytes};

impl Monoid {
    fn write_to(&self, writer: &mut SavedWriter) -> Result<(), Error> {
        writer.item(&(&self.table, &self.lost, &self.heaps, &self.least))
    }

    fn read_from(reader: &mut SavedReader<'_>) -> Result<Self, Error> {
        let (table, lost, heaps, least) = reader.item()?;
        let monoid = Self { table, lost, heaps, least };
        let is_sound = monoid.has_right_sizes() && monoid.obeys_the_laws();
        is_sound.then_some(monoid).ok_or_else(|| damaged("it holds no quotient"))
    }

    fn has_right_sizes(&self) -> bool {
        let order = self.order();
        let is_position = |heaps: &Position| {
            heaps.windows(2).all(|pair| pair[0] >= pair[1])
                && heaps.iter().all(|&heap| heap > 0 && (heap as usize) < self.heaps.len())
        };
        (1..=ORDER).contains(&order)
            && self.table.len() == order * order
            && self.least.len() == order
            && self.heaps.first() == Some(&IDENTITY)
            && self.table.iter().chain(&self.heaps).all(|&element| usize::from(element) < order)
            && self.least.iter().all(is_position)
    }

    /// Whether it is a commutative monoid that its least positions name. By Light's test, it is
    /// enough that the generators associate.
    fn obeys_the_laws(&self) -> bool {
        let elements = || 0..self.order() as u16;
        let pairs = || elements().flat_map(|a| elements().map(move |b| (a, b)));
        let mut generators: Vec<u16> =
            self.least.iter().flatten().map(|&heap| self.heaps[heap as usize]).collect();
        generators.sort_unstable();
        generators.dedup();
        let associates = |&middle: &u16| {
            pairs().all(|(a, b)| {
                self.times(self.times(a, middle), b) == self.times(a, self.times(middle, b))
            })
        };
        elements()
            .all(|a| self.times(IDENTITY, a) == a && self.of(&self.least[usize::from(a)]) == a)
            && pairs().all(|(a, b)| self.times(a, b) == self.times(b, a))
            && generators.iter().all(associates)
    }
}

impl Quotient {
    /// The quotient so far, as bytes for [`load`](Self::load). They name the rules by their code.
    ///
    /// # Examples
    ///
    /// ```
    /// use impartial::misere::Quotient;
    ///
    /// let mut kayles = Quotient::new("0.77".parse()?);
    /// kayles.extend_to(200)?;
    /// let mut restored = Quotient::new("0.77".parse()?);
    /// restored.load(&kayles.save()?)?;
    /// assert_eq!((restored.order(), restored.last_heap()), (40, u128::MAX));
    /// # Ok::<(), impartial::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::AllocationFailed`] if the system refuses the memory for the bytes.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        let mut writer = SavedWriter::new("Quotient", &self.game.to_string())?;
        self.growth.monoid.write_to(&mut writer)?;
        writer.finish()
    }

    /// Takes the quotient that [`save`](Self::save) wrote, unless this one covers more heaps.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::load`](crate::Solver::load).
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut reader = SavedReader::new(
            bytes,
            "Quotient",
            &self.game.to_string(),
            &self.growth.budget.limits,
        )?;
        let monoid = Monoid::read_from(&mut reader)?;
        reader.finish()?;
        if monoid.heaps.len() > self.growth.moves.len() {
            let mut bytes = 0;
            let within_limits = |heap: u32| {
                let options = options_of(&self.game, heap);
                bytes += option_bytes(&options);
                self.growth.budget.limits.allow(bytes).map(|()| options)
            };
            let moves =
                (0..monoid.heaps.len() as u32).map(within_limits).collect::<Result<_, _>>()?;
            self.growth.adopt(monoid, moves)?;
            self.look_for_period();
        }
        Ok(())
    }
}

impl<G: ImpartialGame> GameQuotient<G>
where
    G::Position: Serialize + DeserializeOwned,
{
    /// The quotient with the parts that it covers, as bytes for [`load`](Self::load).
    ///
    /// It has the argument of [`Solver::save`](crate::Solver::save).
    ///
    /// # Errors
    ///
    /// Those of [`Solver::save`](crate::Solver::save).
    pub fn save(&self, rules: &str) -> Result<Vec<u8>, Error> {
        let mut writer = SavedWriter::new("GameQuotient", rules)?;
        self.growth.monoid.write_to(&mut writer)?;
        writer.item(&self.growth.moves)?;
        writer.map(|batch| {
            self.heaps
                .iter()
                .try_for_each(|(part, &heap)| batch.offer(part, || (part.clone(), heap)))
        })?;
        writer.finish()
    }

    /// Replaces this quotient by the one that [`save`](Self::save) wrote.
    ///
    /// It is unchanged after an error.
    ///
    /// # Errors
    ///
    /// Those of [`Solver::load`](crate::Solver::load).
    pub fn load(&mut self, rules: &str, bytes: &[u8]) -> Result<(), Error> {
        let limits = &self.growth.budget.limits;
        let mut reader = SavedReader::new(bytes, "GameQuotient", rules, limits)?;
        let monoid = Monoid::read_from(&mut reader)?;
        let mismatch = || damaged("its parts do not match its quotient");
        let mut used = 0;
        let mut moves = Vec::new();
        for heap in 0..reader.list()? {
            let options: Vec<Vec<u32>> = reader.item()?;
            let leads_down = options.iter().flatten().all(|&part| (part as usize) < heap);
            if !leads_down || heap == 0 && !options.is_empty() {
                return Err(mismatch());
            }
            used += option_bytes(&options);
            limits.allow(used)?;
            moves.push(options);
        }
        let mut heaps = Map::default();
        let mut sample = Vec::new();
        let length = reader.list()?;
        for index in 0..length {
            let (part, heap): (G::Position, u32) = reader.item()?;
            let options = moves.get(heap as usize).ok_or_else(mismatch)?;
            sample.extend(is_sampled(index, length).then(|| (part.clone(), options)));
            used += owned_bytes(&part);
            let with_table = used + table_bytes(&heaps);
            make_room(&mut heaps, with_table, limits)?;
            heaps.insert(part, heap);
        }
        reader.finish()?;
        if moves.len() != monoid.heaps.len() {
            return Err(mismatch());
        }
        let mut audit = Audit::new(self.game());
        for (part, saved) in sample {
            let Some(options) = audit.options_of(&part) else { continue };
            let of_part = |(part, copies): &(G::Position, u64)| (heaps.get(part).copied(), *copies);
            let options = as_heaps(options.iter().map(|parts| parts.iter().map(of_part)))?;
            check_follows(options == *saved)?;
        }
        self.growth.adopt(monoid, moves)?;
        self.heaps = heaps;
        self.by_options.clear();
        self.stopped = None;
        Ok(())
    }
}
