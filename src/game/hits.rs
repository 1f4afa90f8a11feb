//! What hits what during a tick, and what comes of it.

use super::{Blast, Constants, Game, POINTS_PER_LIFE, Phase};
use crate::physics::contact::{Mover, first_contact};
use crate::physics::{Ruled, Rules};

/// A shot or the ship meets a rock, at `time` from 0 to 1 through the tick.
struct Contact {
    time: f64,
    striker: usize,
    rock: usize,
}

impl Game {
    /// Looks along the coming tick. Contacts count in the order in which they happen, and each
    /// shot, rock and ship takes part in one at most.
    pub(super) fn resolve_hits(&mut self, constants: &Constants, rules: &dyn Rules) -> Ruled<()> {
        let strikers = self.strikers(constants);
        let contacts = self.contacts(&strikers, constants, rules)?;
        if contacts.is_empty() {
            return Ok(());
        }

        let mut spent = vec![false; strikers.len()];
        let mut broken = vec![false; self.rocks.len()];
        let mut pieces = Vec::new();
        for Contact { striker, rock: index, .. } in contacts {
            if spent[striker] || broken[index] {
                continue;
            }
            (spent[striker], broken[index]) = (true, true);
            let rock = self.rocks[index];
            pieces.extend(rock.pieces(
                strikers[striker].vel,
                constants,
                &mut self.chance,
                rules,
            )?);
            self.blasts.push(Blast { rock, age: 0 });
            self.award(rules.points(rock.size)?);
        }

        if spent.get(self.shots.len()) == Some(&true) {
            self.lives -= 1;
            self.phase = Phase::Wrecked { age: 0 };
            (self.ship.vel, self.ship.angle_vel) = Default::default();
        }
        remove_marked(&mut self.shots, &spent);
        remove_marked(&mut self.rocks, &broken);
        self.rocks.append(&mut pieces);
        Ok(())
    }

    /// The shots, and then the ship if it can be hit.
    fn strikers(&self, constants: &Constants) -> Vec<Mover> {
        let ship = Mover { pos: self.ship.pos, vel: self.ship.vel, radius: constants.ship_radius };
        let shots = self.shots.iter();
        shots
            .map(|shot| Mover { pos: shot.pos, vel: shot.vel, radius: constants.shot_radius })
            .chain((self.phase == Phase::Flying { grace: 0 }).then_some(ship))
            .collect()
    }

    fn contacts(
        &self,
        strikers: &[Mover],
        constants: &Constants,
        rules: &dyn Rules,
    ) -> Ruled<Vec<Contact>> {
        let mut contacts = Vec::new();
        for (striker, &mover) in strikers.iter().enumerate() {
            for (index, rock) in self.rocks.iter().enumerate() {
                let radius = constants.rock_radius(rock.size);
                let target = Mover { pos: rock.pos, vel: rock.vel, radius };
                if let Some(time) = first_contact(mover, target, Some(constants.size()), rules)? {
                    contacts.push(Contact { time, striker, rock: index });
                }
            }
        }
        contacts.sort_by(|a, b| a.time.total_cmp(&b.time));
        Ok(contacts)
    }

    fn award(&mut self, points: u32) {
        let score = self.score.saturating_add(points);
        self.lives += score / POINTS_PER_LIFE - self.score / POINTS_PER_LIFE;
        self.score = score;
    }
}

fn remove_marked<T>(items: &mut Vec<T>, marks: &[bool]) {
    let mut marks = marks.iter();
    items.retain(|_| marks.next() != Some(&true));
}
