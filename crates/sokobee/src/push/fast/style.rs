//! The ways in which explorers differ.

use crate::push::board::Play;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sinks {
    Each,
    Endless,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub play: Play,
    pub share: u64,
    pub plan: Option<Sinks>,
    pub packer: bool,
    pub k: [i32; 64],
}

impl Style {
    #[inline]
    pub fn get(&self, c: char) -> i32 {
        self.k[c as usize - 64]
    }

    pub fn redraw(&mut self, r: &mut fastrand::Rng) {
        let mut set = |c: char, v: &[i32]| self.k[c as usize - 64] = v[r.usize(..v.len())];
        set('p', &[0, 1, 1, 1, 2]); set('o', &[0, 1, 2, 3, 4]); set('b', &[12, 12, 1, 17, 127, 612, 25, 5, 123, 2]); set('e', &[2]);
        set('g', &[2, 2, 4]); set('k', &[1, 3, 3]); set('m', &[0, 1]); set('x', &[0, 0, 1, 2, 3]); set('c', &[0, 1, 2]); set('h', &[0, 1, 1, 2]);
        set('U', &[4, 32, 256]); set('G', &[8, 16, 32]); set('C', &[1, 4, 16]); set('H', &[0, 1, 4]); set('D', &[0, 1, 4, 4]); set('L', &[2, 16]); set('N', &[0, 2, 16]);
        set('J', &[1, 4]); set('S', &[0, 0, 1]); set('W', &[0, 2, 16, 16, 4096]); set('a', &[29, 54, 83, 38, 63, 21, 103, 55, 23]);
        self.plan = [None, Some(Sinks::Each), Some(Sinks::Endless)][self.get('p') as usize];
    }

    pub fn all() -> Vec<Style> {
        let text = std::env::var("STYLES").unwrap_or("F,p2 B F B,p2".into());
        text.split_whitespace().map(|word| {
            let mut k = [0; 64];
            let base = std::env::var("BASE").unwrap_or_default();
            for part in "s10,g2,k3,b12,a3,U256,G64,D1,W4096,t1,J1,P22".split(',').chain(base.split(',')).chain(word.split(',').skip(1)).filter(|part| !part.is_empty()) {
                k[(part.as_bytes()[0] - 64) as usize] = part[1..].parse().unwrap();
            }
            let plan = [None, Some(Sinks::Each), Some(Sinks::Endless)][k[b'p' as usize - 64] as usize];
            Style { play: if word.starts_with(['F', 'K']) { Play::Push } else { Play::Pull }, share: k[b's' as usize - 64] as u64, plan, k, packer: word.starts_with('K') }
        }).collect()
    }
}
