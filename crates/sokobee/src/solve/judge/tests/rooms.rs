use crate::format::contest::Contest::{Hdu1254, Poj1475};
use crate::{Options, solve};
use fastrand::Rng;

use super::{answer_line, check_every_way, judge, judge_file};

type Spot = (usize, usize);

/// The cells of a room, numbered as in HDU 1254.
pub struct Room(pub Vec<Vec<u8>>);

impl Room {
    fn random(random: &mut Rng, rows: usize, columns: usize) -> Room {
        let walls = random.f64() * 0.3;
        let mut cells: Vec<u8> =
            (3..rows * columns).map(|_| u8::from(random.f64() < walls)).chain([2, 3, 4]).collect();
        random.shuffle(&mut cells);
        Room(cells.chunks(columns).map(Vec::from).collect())
    }

    pub fn from_symbols(rows: &[&str]) -> Room {
        Room(
            rows.iter()
                .map(|row| row.chars().map(|symbol| ".#BTS".find(symbol).unwrap() as u8).collect())
                .collect(),
        )
    }

    fn text(&self, alphabet: [&str; 5], gap: &str) -> String {
        let rows = self.0.iter().map(|row| {
            row.iter().map(|&cell| alphabet[usize::from(cell)]).collect::<Vec<_>>().join(gap) + "\n"
        });
        format!("{} {}\n{}", self.0.len(), self.0[0].len(), rows.collect::<String>())
    }

    fn find(&self, thing: u8) -> Spot {
        self.0
            .iter()
            .enumerate()
            .find_map(|(y, row)| Some((y, row.iter().position(|&cell| cell == thing)?)))
            .unwrap()
    }

    fn play(&self, (player, load): (Spot, Spot), letter: char) -> Option<(Spot, Spot)> {
        let (dy, dx) = [(-1, 0), (1, 0), (0, 1), (0, -1)]["nsew".find(letter)?];
        let step = |(y, x): Spot| {
            let (y, x) = (y.checked_add_signed(dy)?, x.checked_add_signed(dx)?);
            (*self.0.get(y)?.get(x)? != 1).then_some((y, x))
        };
        let player = step(player)?;
        Some((player, if player == load { step(load)? } else { load }))
    }

    /// The fewest pushes and then moves.
    fn best(&self) -> Option<(usize, usize)> {
        const PUSH: usize = 1 << 20;
        let moves = |&state: &(Spot, Spot)| {
            let states = "nsew".chars().filter_map(move |letter| self.play(state, letter));
            states.map(move |next| (next, if next.1 == state.1 { 1 } else { PUSH + 1 }))
        };
        let goal = self.find(3);
        let (_, cost) =
            pathfinding::prelude::dijkstra(&(self.find(4), self.find(2)), moves, |state| {
                state.1 == goal
            })?;
        Some((cost / PUSH, cost % PUSH))
    }

    /// The pushes and moves of a POJ 1475 answer, which must be a solution or `Impossible.`.
    pub fn score(&self, answer: &str) -> Option<(usize, usize)> {
        if answer == "Impossible." {
            return None;
        }
        let mut state = (self.find(4), self.find(2));
        for letter in answer.chars() {
            let before = state;
            state = self.play(state, letter.to_ascii_lowercase()).unwrap();
            assert_eq!(letter.is_uppercase(), before.1 != state.1);
        }
        assert_eq!(state.1, self.find(3));
        Some((answer.matches(char::is_uppercase).count(), answer.len()))
    }
}

fn hdu_input(rooms: &[Room]) -> (String, String) {
    let cases: String =
        rooms.iter().map(|room| room.text(["0", "1", "2", "3", "4"], " ")).collect();
    let answers = rooms.iter().map(|room| answer_line(room.best().map(|best| best.0)));
    (format!("{}\n{cases}", rooms.len()), answers.collect())
}

fn random_rooms(seed: u64, count: usize, rows: usize, columns: usize) -> Vec<Room> {
    let random = &mut Rng::with_seed(seed);
    let room = |_| {
        let (rows, columns) = (random.usize(1..=rows), random.usize(2..=columns));
        Room::random(random, rows, columns.max(4 - rows.min(2)))
    };
    (0..count).map(room).collect()
}

#[test]
fn rooms_in_and_beyond_one_word_match_a_plain_search() {
    let rooms = [(1500, 7, 7), (250, 12, 12), (60, 3, 70), (60, 40, 3)].into_iter();
    let rooms: Vec<Room> =
        rooms.flat_map(|(count, rows, columns)| random_rooms(1, count, rows, columns)).collect();
    let (text, answers) = hdu_input(&rooms);
    check_every_way(Hdu1254, &text, &answers);
    for spacing in [
        text.replace(' ', "  "),
        text.replace(' ', "\t"),
        text.replace('\n', " "),
        text.replace("0 1", "0   1"),
    ] {
        assert_eq!(judge(Hdu1254, spacing), (answers.clone(), None));
    }
    let solutions = Hdu1254
        .cases(text.as_bytes())
        .map(|room| solve(&room.unwrap(), &Options::default()).solution);
    assert_eq!(
        solutions.map(|moves| answer_line(moves.map(|moves| moves.pushes()))).collect::<String>(),
        answers
    );
}

#[test]
fn a_large_file_reads_in_pieces_as_it_does_whole() {
    let (text, answers) = hdu_input(&random_rooms(2, 500, 7, 7));
    let text = format!("75000\n{}", text.strip_prefix("500\n").unwrap().repeat(150));
    assert_eq!(judge_file(Hdu1254, &text), (answers.repeat(150), None));
    // With its lines broken elsewhere, what looks like the start of a case is not.
    let rewrapped = text.replace('\n', " ").replace(" 4 ", "\n0 4\n").replace("\n0 4\n", " \n4\n");
    assert_eq!(judge_file(Hdu1254, &rewrapped.replacen(' ', "\n", 1)), (answers.repeat(150), None));
}

#[test]
fn poj_answers_have_the_fewest_pushes_and_then_moves() {
    let rooms = random_rooms(3, 400, 9, 9);
    let text =
        rooms.iter().map(|room| room.text([".", "#", "B", "T", "S"], "")).collect::<String>()
            + "0 0\n";
    let (out, _) = judge(Poj1475, &text);
    assert_eq!(out.lines().count(), 3 * rooms.len());
    for ((room, answer), number) in rooms.iter().zip(out.split_terminator("\n\n")).zip(1..) {
        assert_eq!(
            room.score(answer.strip_prefix(&format!("Maze #{number}\n")).unwrap()),
            room.best()
        );
    }
    check_every_way(Poj1475, &text, &out);
}
