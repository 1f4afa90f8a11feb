//! What hits what during a tick, and what comes of it.

use std::collections::BTreeSet;

use super::{Blast, Cause, Constants, Event, Game, Phase, Shot};
use crate::physics::contact::{Mover, first_contact};
use crate::physics::{Ruled, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Shot(usize),
    SaucerShot(usize),
    Ship,
    Saucer,
    Rock(usize),
}

impl Thing {
    /// Each pair that can meet, once.
    fn strikes(self, target: Self) -> bool {
        matches!(
            (self, target),
            (_, Self::Rock(_))
                | (Self::Shot(_) | Self::Ship, Self::Saucer)
                | (Self::SaucerShot(_), Self::Ship)
        )
    }

    fn is_the_players(self) -> bool {
        matches!(self, Self::Shot(_) | Self::Ship)
    }
}

type Moving = (Thing, Mover);

impl Game {
    /// Looks along the coming tick. Contacts count in the order in which they happen, and nothing
    /// takes part in more than one.
    pub(super) fn resolve_hits(&mut self, constants: &Constants, rules: &dyn Rules) -> Ruled<()> {
        let things = self.things(constants);
        let mut contacts: Vec<(f64, Moving, Moving)> = Vec::new();
        for &striker in things.iter().take_while(|(thing, _)| !matches!(thing, Thing::Rock(_))) {
            for &target in things.iter().filter(|(target, _)| striker.0.strikes(*target)) {
                let time = first_contact(striker.1, target.1, Some(constants.size()), rules)?;
                contacts.extend(time.map(|time| (time, striker, target)));
            }
        }
        contacts.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut gone = BTreeSet::new();
        for (_, striker, target) in contacts {
            if !gone.contains(&striker.0) && !gone.contains(&target.0) {
                gone.extend([striker.0, target.0]);
                let broken_rocks =
                    gone.iter().filter(|thing| matches!(thing, Thing::Rock(_))).count();
                self.destroy(target, striker, broken_rocks, constants, rules)?;
                self.destroy(striker, target, broken_rocks, constants, rules)?;
            }
        }
        // From the last to the first, so that no index is upset by an earlier removal.
        for thing in gone.into_iter().rev() {
            match thing {
                Thing::Shot(index) => _ = self.shots.remove(index),
                Thing::SaucerShot(index) => _ = self.saucer_shots.remove(index),
                Thing::Rock(index) => _ = self.player.rocks.remove(index),
                Thing::Saucer => self.saucer = None,
                Thing::Ship => {}
            }
        }
        Ok(())
    }

    /// All that can hit or be hit, with the rocks last.
    fn things(&self, constants: &Constants) -> Vec<Moving> {
        let mover = |pos, vel, radius| Mover { pos, vel, radius };
        let shot = |shot: &Shot| mover(shot.pos, shot.vel, constants.shot_radius);
        let mut things: Vec<Moving> =
            (0..).map(Thing::Shot).zip(self.shots.iter().map(shot)).collect();
        things.extend((0..).map(Thing::SaucerShot).zip(self.saucer_shots.iter().map(shot)));
        if self.phase == (Phase::Flying { grace: 0 }) {
            things.push((Thing::Ship, mover(self.ship.pos, self.ship.vel, constants.ship_radius)));
        }
        things.extend(self.saucer.map(|saucer| {
            (Thing::Saucer, mover(saucer.pos, saucer.vel, saucer.radius(constants)))
        }));
        let rocks = self
            .player
            .rocks
            .iter()
            .map(|rock| mover(rock.pos, rock.vel, constants.rock_radius(rock.size)));
        things.extend((0..).map(Thing::Rock).zip(rocks));
        things
    }

    /// What follows from `by` having hit `thing`. The `broken_rocks` are still in the list.
    fn destroy(
        &mut self,
        (thing, mover): Moving,
        by: Moving,
        broken_rocks: usize,
        constants: &Constants,
        rules: &dyn Rules,
    ) -> Ruled<()> {
        let earned = |points: u32| if by.0.is_the_players() { points } else { 0 };
        let (points, look) = match thing {
            Thing::Shot(_) | Thing::SaucerShot(_) => return Ok(()),
            Thing::Ship => {
                self.lose_ship(match by.0 {
                    Thing::Rock(index) => Cause::Rock { size: self.player.rocks[index].size },
                    Thing::Saucer => Cause::Saucer,
                    _ => Cause::SaucerShot,
                });
                return Ok(());
            }
            Thing::Saucer => {
                let points = earned(self.saucer.map_or(0, |saucer| saucer.points()));
                self.events.push(Event::SaucerBroke { points });
                (points, self.tick as u32)
            }
            Thing::Rock(index) => {
                let rock = self.player.rocks[index];
                let mut pieces = rock.pieces(by.1.vel, constants, &mut self.chance, rules)?;
                if constants.rock_limit > 0 {
                    let most = constants.rock_limit as usize + broken_rocks;
                    pieces.truncate(most.saturating_sub(self.player.rocks.len()));
                }
                self.player.rocks.append(&mut pieces);
                let points = earned(rules.points(rock.size)?);
                self.events.push(Event::RockBroke { size: rock.size, points });
                (points, rock.look)
            }
        };
        let Mover { pos, vel, radius } = mover;
        self.blasts.push(Blast { pos, vel, radius, look, points, age: 0 });

        let (before, after) = (self.player.score, self.player.score.saturating_add(points));
        let extra_lives = after / constants.extra_life - before / constants.extra_life;
        self.player.score = after;
        self.player.lives = self.player.lives.saturating_add(extra_lives);
        self.events.extend((extra_lives > 0).then_some(Event::ExtraLife));
        Ok(())
    }
}
