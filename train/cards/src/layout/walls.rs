//! What hangs in a hall: panels, banners, plaques, object labels and the captions of a video.

use docent_scan::ocr::geometry::{Point, Rect};
use docent_shared::card::Label;
use docent_shared::field::Field;

use super::Composer;
use super::sheet::{Lane, Style, Text};
use crate::page::{Ornament, Tone};
use crate::wording;

// A template on each line, with the blanks of `crate::clauses`. `/` starts a new printed line.
const TITLES: &str = include_str!("../../wordings/titles.txt");
const INTRODUCTIONS: &str = include_str!("../../wordings/introductions.txt");
const OPENINGS: &str = include_str!("../../wordings/openings.txt");
const CLOSINGS: &str = include_str!("../../wordings/closings.txt");
const LIVES: &str = include_str!("../../wordings/lives.txt");
const CERTIFICATES: &str = include_str!("../../wordings/certificates.txt");
const EVENTS: &str = include_str!("../../wordings/events.txt");
const LABELS: &str = include_str!("../../wordings/labels.txt");
const HEADLINES: &str = include_str!("../../wordings/headlines.txt");
const CAPTIONS: &str = include_str!("../../wordings/captions.txt");
const SUBTITLES: &str = include_str!("../../wordings/subtitles.txt");
pub(super) const NOBODY: &str = include_str!("../../wordings/nobody.txt");

const BRACKETS: &str = "<P>|<P>|<P>|<P>|<P>|<P>|<P>|“<P>”|“<P>”|[<P>]|【<P>】|（<P>）|「<P>」|《<P>》| <P> |·<P>·";
/// Over a life that doesn't repeat the name.
const NAME_LINES: &str =
    "<N>|<N>  {generation}传承人|<N>{generation}传人|<N> {level}代表性传承人|{generation}传人 <N>|传承人：<N>";
const PERSON_HEADINGS: &str = "||代表性传承人|传承人简介|当代传承|人物介绍|今日传人|{words}";
const CRAFT_OPENINGS: &str = "|||<P>是|<P>，|<P>历史悠久，|<P>流传于{place}一带，|<P>以|{craft}是|{place}的{craft}，";
const ENGLISH: &str = "the|of|and|in|a|is|was|born|craft|heritage|inheritor|national|representative|She|He|has|Zhang|Wang|\
Province|County|works,|years.|master|learned|from|father|at|age|19##,|intangible|cultural|skills.|traditional";
const SYLLABLES: &str = "zhang|li|wang|xiu|ying|gan|ye|mu|chen|hua|LIU|DE|JIAN|GUO|Yang|Min|shū|lán|fāng|yǔ";

impl Composer<'_> {
    /// The printed lines of one of `templates`.
    pub(super) fn lines_of(&mut self, templates: &str) -> Vec<Text> {
        let template = self.dice.line(templates).replace("<P>", self.dice.word(BRACKETS));
        template.split('/').map(|line| self.fill(line)).collect()
    }

    fn sentence_of(&mut self, templates: &str) -> Text {
        self.lines_of(templates).into_iter().fold(Text::default(), Text::then)
    }

    pub(super) fn set_lines(&mut self, lines: &[Text], lane: Lane, top: f32, style: Style) -> f32 {
        lines.iter().fold(top, |top, line| self.display(line, lane, top, style))
    }

    pub(super) fn headline(&mut self, lane: Lane, top: f32, largest: f32) -> f32 {
        let (text, align) = (self.sentence_of(HEADLINES), self.any_alignment());
        let style = self.body.sized(self.dice.between(1.1, largest), Tone::Display).aligned(align);
        self.display(&text, lane, top, style) + self.dice.between(0.0, 2.0)
    }

    /// A paragraph, mostly beside or under a photo.
    fn section(&mut self, text: &Text, captions: &str, lane: Lane, top: f32) -> f32 {
        let mut top = if self.dice.chance(0.5) { self.headline(lane, top, 2.0) } else { top };
        let (left, right) = lane.split(lane.width() * self.dice.between(0.35, 0.62), 1.5);
        let (photo, words) = match self.dice.count(0, if lane.width() > 26.0 { 5 } else { 2 }) {
            0 | 1 => (None, lane),
            2 => (Some(lane), lane),
            3 | 4 => (Some(left), right),
            _ => (Some(right), left),
        };
        let mut bottom = top;
        if let Some(photo) = photo {
            bottom = top + self.dice.between(6.0, 16.0);
            self.sheet.ornaments.push((Ornament::Portrait, photo.rect(top, bottom)));
            if self.dice.chance(0.45) {
                let (caption, align) = (self.sentence_of(captions), self.any_alignment());
                bottom =
                    self.sheet.set(&caption, photo, bottom + 0.4, self.body.sized(0.8, Tone::Caption).aligned(align));
            }
            top = if photo.width() == lane.width() { bottom + 0.5 } else { top };
        }
        let style = Style { indent: (*self.dice.pick(&[0.0, 2.0, 2.0]), 0.0), ..self.body };
        self.sheet.set(text, words, top, style).max(bottom) + self.dice.between(0.0, 3.0)
    }

    pub(super) fn craft_section(&mut self, captions: &str, lane: Lane, top: f32) -> f32 {
        let opening = self.dice.word(CRAFT_OPENINGS);
        let prose = self.source.prose(self.dice.count(30, 90), self.dice);
        let text = self.fill(opening).then(Text::plain(&self.voice.script(&prose)));
        self.section(&text, captions, lane, top)
    }

    /// What follows a person's particulars. It is the description, whoever it names.
    fn life(&mut self) -> Text {
        if self.dice.chance(0.4) {
            self.drop_particulars();
        } else {
            let name = self.content.fields.get(&Field::Name).cloned().unwrap_or_default();
            let count = self.dice.count(1, 4);
            let sentence =
                |_| self.source.phrase(&self.dice.line(LIVES).replace("<N>", &name), &self.content, self.dice);
            let life = (0..count).map(sentence).collect();
            self.content.fields.insert(Field::Description, life);
        }
        self.pair(Field::Description).value
    }

    /// The name and the craft stand in a biography, among photos, headlines and a text on the craft.
    pub(super) fn panel(&mut self, lane: Lane, mut top: f32) -> f32 {
        if self.dice.chance(0.7) {
            top = self.headline(lane, top, 3.6);
        }
        let heading = *self.dice.pick(&["", "", "", "", "<P>", "<P>", "<N>", "<N> <P>", "<P>传承人 <N>", "{craft}"]);
        let (text, align) = (self.fill(heading), self.any_alignment());
        let style = self.body.sized(self.dice.between(1.3, 3.0), Tone::Display).aligned(align);
        top = self.display(&text, lane, top, style);
        for _ in 0..self.dice.weighted(&[(0, 0.5), (1, 0.4), (2, 0.1)]) {
            top = self.craft_section(CAPTIONS, lane, top);
        }
        let biography = if heading.contains("<P>") && self.dice.chance(0.3) {
            top = self.name_line(lane, top);
            self.life()
        } else {
            self.told_life(heading.contains("<P>"))
        };
        top = self.section(&biography, CAPTIONS, lane, top);
        if self.dice.chance(0.15) {
            top = self.translation(lane, top);
        }
        if self.dice.chance(0.1) {
            top = self.lineage(lane, top);
        }
        if self.dice.chance(0.25) { self.craft_section(CAPTIONS, lane, top) } else { top }
    }

    /// A life that opens with the name. The craft stands there, at the end, or in the panel's heading.
    fn told_life(&mut self, has_craft: bool) -> Text {
        let opens_with_craft = self.dice.chance(if has_craft { 0.5 } else { 0.75 });
        let mut text = self.sentence_of(if opens_with_craft { INTRODUCTIONS } else { OPENINGS });
        if self.dice.chance(0.8) {
            text = text.then(self.life());
        }
        if opens_with_craft || has_craft { text } else { text.then(self.sentence_of(CLOSINGS)) }
    }

    /// The person's own heading on a panel about a craft, perhaps under its lineage.
    fn name_line(&mut self, lane: Lane, mut top: f32) -> f32 {
        if self.dice.chance(0.4) {
            top = self.lineage(lane, top);
        }
        let (heading, name) = (self.phrase(PERSON_HEADINGS), self.dice.word(NAME_LINES));
        let (name, size) = (self.fill(name), self.dice.between(1.0, 1.8));
        top = self.display(&heading, lane, top, self.body.sized(1.3, Tone::Display));
        self.display(&name, lane, top, self.body.sized(size, Tone::Display))
    }

    /// A paragraph in English, which holds no value.
    fn translation(&mut self, lane: Lane, top: f32) -> f32 {
        let words: Vec<&str> = (0..self.dice.count(15, 50)).map(|_| self.dice.word(ENGLISH)).collect();
        let (text, size) = (self.fill(&words.join(" ")), self.dice.between(0.7, 1.0));
        self.sheet.set(&text, lane, top, self.body.sized(size, Tone::Caption)) + 1.0
    }

    /// Teachers and pupils, by generation.
    fn lineage(&mut self, lane: Lane, top: f32) -> f32 {
        let heading = self.phrase("传承谱系|师承关系|传承脉络|历代传人");
        let mut top = self.display(&heading, lane, top, self.body.sized(1.3, Tone::Display));
        let style = self.body.aligned(self.any_alignment());
        for _ in 0..self.dice.count(2, 4) {
            let row = self.phrase(
                "{generation} {person}|{generation}：{person}、{person}|{person}    {person}|{person}（19##—20##）",
            );
            top = self.sheet.set(&row, lane, top + 0.5, style);
        }
        top + 1.0
    }

    /// A life in short blocks that step across the wall, mostly without their full stops.
    fn scattered(&mut self, life: &Text, lane: Lane, mut top: f32) -> f32 {
        let (has_stops, mut bottom) = (self.dice.chance(0.3), top);
        let mut printed = String::new();
        for (number, sentence) in life.0.split_inclusive(|&(character, _)| character == '。').enumerate() {
            let kept = sentence.iter().filter(|&&(character, _)| has_stops || character != '。');
            let block = Text(kept.copied().collect());
            printed.extend(block.0.iter().map(|&(character, _)| character));
            let below = self.sheet.set(&block, lane.column(number % 2, 2, 1.5), top, self.body);
            bottom = bottom.max(below);
            top =
                if number % 2 == 0 { top + self.dice.between(0.0, 4.0) } else { bottom + self.dice.between(0.5, 3.0) };
        }
        self.shown.insert(Field::Description, printed);
        bottom
    }

    /// A name down a column from `corner`, perhaps with pinyin beside each character. Gives its lower end.
    fn upright_name(&mut self, corner: Point, size: f32) -> f32 {
        let (name, step) = (self.fill("<N>"), size * self.dice.between(1.0, 2.0));
        self.sheet.set_column(&name, corner, size, step);
        if self.dice.chance(0.35) {
            let left = corner.x + if self.dice.chance(0.7) { size + self.dice.between(0.1, 1.2) } else { -3.5 };
            for number in 0..name.0.len() {
                let (syllable, top) = (self.phrase(SYLLABLES), corner.y + step * number as f32 + size * 0.4);
                self.sheet.set(&syllable, Lane { left, right: left + 5.0 }, top, self.body.sized(0.8, Tone::Caption));
            }
        }
        corner.y + step * name.0.len() as f32
    }

    /// A large name and a small title, with little else.
    pub(super) fn banner(&mut self, lane: Lane, mut top: f32) -> f32 {
        if self.dice.chance(0.15) {
            // A streamer, which greets or announces in one sentence.
            let (lines, size) = (self.lines_of(EVENTS), self.dice.between(1.0, 2.0));
            return self.set_lines(&lines, lane, top, self.body.sized(size, Tone::Display).aligned(0.5));
        }
        if self.dice.chance(0.25) {
            top = self.headline(lane, top, 3.0);
        }
        let (title, size) = (self.lines_of(TITLES), self.dice.between(1.4, 5.0));
        let style = self.body.aligned(*self.dice.pick(&[0.0, 0.5, 1.0]));
        let (left, right) = lane.split(lane.width() * 0.3, 1.0);
        let corner = Point::new(self.dice.between(lane.left + 3.5, lane.right - size - 4.0), top);
        top = match self.dice.count(0, 10) {
            10 => {
                let side_by_side = vec![vec![(self.fill("<N>"), size.min(2.4)), (self.fill("<P>"), 1.0)]];
                self.set_hero(&side_by_side, lane, top)
            }
            0..=2 => {
                let below = self.upright_name(corner, size) + self.dice.between(0.3, 4.0);
                self.set_lines(&title, lane, below, style)
            }
            3 => {
                let below = self.upright_name(Point::new(left.left, top), size.min(left.width() - 3.0).max(1.4));
                let lowered = top + self.dice.between(0.0, 5.0);
                self.set_lines(&title, right, lowered, style).max(below)
            }
            4 => {
                let mut bottom = self.upright_name(Point::new(lane.right - size - 4.0, top), size);
                for (number, line) in title.iter().enumerate() {
                    let corner = Point::new(lane.right - size - 9.0 - 1.6 * number as f32, top);
                    self.sheet.set_column(line, corner, 1.0, 1.0);
                    bottom = bottom.max(top + line.0.len() as f32);
                }
                bottom
            }
            arrangement => {
                let form = self.dice.word("<N>|<N>|<N>|<N>|<N>|<N>先生|<N> 大师|<N>工作室|<N>大师工作室|—<N>—");
                let (name, tracking) = (self.fill(form), self.dice.between(-0.6, 0.9).max(0.0));
                let large = Style { tracking, ..style.sized(size, Tone::Display) };
                if arrangement < 7 {
                    let below = self.set_lines(&title, lane, top, style);
                    self.display(&name, lane, below, large)
                } else {
                    let below = self.display(&name, lane, top, large);
                    self.set_lines(&title, lane, below, style)
                }
            }
        };
        if self.dice.chance(0.6) {
            return top;
        }
        let (life, narrow) = (self.life(), lane.inset(lane.width() * self.dice.between(0.0, 0.25)));
        if self.dice.chance(0.6) {
            self.scattered(&life, lane, top + 1.0)
        } else {
            self.sheet.set(&life, narrow, top + 1.0, self.body)
        }
    }

    /// A certificate or a bronze plaque in one sentence, whose blanks were filled in, under a seal.
    pub(super) fn plaque(&mut self, lane: Lane, mut top: f32) -> f32 {
        let title = self.phrase("||证书|证 书|荣誉证书|命名状|{level}非物质文化遗产|{level}非物质文化遗产代表性传承人");
        top = self.display(&title, lane, top, self.body.sized(2.0, Tone::Display).aligned(0.5));
        let blank = " ".repeat(self.dice.weighted(&[(0, 0.4), (2, 0.3), (5, 0.2), (9, 0.1)]));
        let template = self.dice.line(CERTIFICATES).replace("<N>", &format!("{blank}<N>{blank}"));
        let lines = self.lines_of(&template.replace("<P>", &format!("{blank}<P>{blank}")));
        let align = if lines.len() > 2 { 0.5 } else { 0.0 };
        for line in &lines {
            let is_value = line.0.iter().all(|&(character, label)| character == ' ' || label != Label::Other);
            let size = if is_value { self.dice.between(1.2, 2.6) } else { 1.2 };
            top = self.sheet.set(line, lane, top, self.body.sized(size, Tone::Body).aligned(align));
        }
        let sealed = top + self.dice.between(-4.0, 1.5);
        for phrases in [
            "{body}|{place}人民政府|中华人民共和国文化部",
            "{year}年#月|二〇一八年五月|二〇〇八年二月|{year}年#月##日",
            "||证书编号：0#-####",
        ] {
            let text = self.phrase(phrases);
            top = self.sheet.set(&text, lane, top + 0.3, self.body.aligned(1.0));
        }
        if self.dice.chance(0.6) {
            self.seal(Point::new(lane.right - 5.0, sealed + 2.0));
        }
        top
    }

    /// The scraps that are read of a round seal.
    fn seal(&mut self, centre: Point) {
        let issuer = self.phrase(wording::BODIES);
        for scrap in issuer.0.chunks(self.dice.count(1, 4)).take(self.dice.count(1, 4)) {
            let place = Rect::new(centre.x + self.dice.jitter(4.0), centre.y + self.dice.jitter(4.0), 9.0, 1.0);
            self.sheet.set(&Text(scrap.to_vec()), Lane { left: place.left, right: place.right }, place.top, self.body);
        }
    }

    /// An object's label, which names its maker.
    pub(super) fn object_label(&mut self, lane: Lane, top: f32) -> f32 {
        let (lines, style) = (self.lines_of(LABELS), self.body.aligned(*self.dice.pick(&[0.0, 0.0, 0.5])));
        let size = self.dice.between(1.0, 2.0);
        let top = self.set_lines(&lines[..1], lane, top, style.sized(size, Tone::Display));
        lines[1..].iter().fold(top, |top, line| self.sheet.set(line, lane, top, style))
    }

    /// A frame of a video: a channel's mark, who is speaking, and what they say.
    pub(super) fn video(&mut self, lane: Lane, top: f32) -> f32 {
        let (mark, side) =
            (self.phrase("|CCTV#|CCTV-# 新闻|{place}新闻|高清|{place}融媒|@{craft}|1#:##"), self.any_alignment());
        let mut top = self.sheet.set(&mark, lane, top, self.body.aligned(side)) + self.dice.between(6.0, 14.0);
        let (name, title) = (self.fill("<N>"), self.lines_of(TITLES));
        let mut hero = vec![vec![(name, self.dice.between(1.0, 2.0))]];
        let place = self.dice.count(0, 3);
        for (number, line) in title.into_iter().enumerate() {
            match (place, number) {
                (0, 0) => hero[0].push((line, 1.0)),
                (1, _) => hero.insert(number, vec![(line, 1.0)]),
                _ => hero.push(vec![(line, 1.0)]),
            }
        }
        top = self.set_hero(&hero, lane, top);
        for _ in 0..self.dice.count(0, 2) {
            let (spoken, size) = (self.sentence_of(SUBTITLES), self.dice.between(0.8, 1.4));
            top = self.display(&spoken, lane, top + 0.5, self.body.sized(size, Tone::Body).aligned(0.5));
        }
        top
    }
}
