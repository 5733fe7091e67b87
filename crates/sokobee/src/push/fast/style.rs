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
