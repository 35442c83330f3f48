//! What an app or a web page puts around a person's particulars.

use super::Composer;
use super::sheet::Lane;
use crate::page::Tone;

/// Rows of items, which `;` separates, and how often each row is there.
const HEAD: [(&str, f32); 5] = [
    ("0#:4#;5G ##%|1#:2#;4G|中国移动 1#:0#;WiFi ##%|9:41;100%|www.example.org/ich/####", 0.6),
    (
        "<;传承人详情;···|返回;人物;分享|×;{body};…|非遗百科;搜索|{body};登录;注册|关闭;非遗地图|<;名片|搜索传承人、项目",
        0.9,
    ),
    (
        "首页;名录;传承人;资讯;活动|首页 > 传承人 > 详情|当前位置：首页 / {category} / 正文|推荐;关注;视频;附近|概况;作品;动态|全部;{category};民俗",
        0.5,
    ),
    ("发布时间：{year}-0#-1#;来源：{body}|{body};{year}年#月#日|原创;{person};阅读 ####|本词条由{body}审核", 0.3),
    ("基本信息|基本资料|个人资料|人物名片|信息卡|目录;简介;成就", 0.2),
];
const FOOT: [(&str, f32); 4] = [
    (
        "关注;私信|收藏;分享;点赞 ###|展开全文|查看更多 >|收听讲解;预约体验|###;##;#.#万|作品;粉丝;获赞|阅读 ####;在看 ##|联系TA;保存到通讯录",
        0.8,
    ),
    (
        "相关推荐|猜你喜欢|上一篇：{words}|下一篇：{words}|{craft};非遗;{category}|责任编辑：{person}|写留言…|{person}：{words}",
        0.5,
    ),
    ("首页;发现;消息;我的|首页;名录;地图;我的|关于我们;联系我们;网站地图", 0.45),
    ("版权所有 {body}|© {year} {body}|主办：{body}|京ICP备########号|{body}", 0.4),
];

impl Composer<'_> {
    pub(super) fn screen_head(&mut self, lane: Lane, top: f32) -> f32 {
        self.bars(&HEAD, lane, top)
    }

    pub(super) fn screen_foot(&mut self, lane: Lane, top: f32) -> f32 {
        self.bars(&FOOT, lane, top)
    }

    /// Gives the lane that is left, and its own bottom.
    pub(super) fn sidebar(&mut self, lane: Lane, mut top: f32) -> (Lane, f32) {
        let is_left = self.dice.chance(0.3);
        let (left, right) = lane.split(if is_left { 8.0 } else { lane.width() - 10.5 }, 2.5);
        let (own, spacing) = (if is_left { left } else { right }, self.dice.between(0.0, 1.0));
        for row in 0..self.dice.count(3, 8) {
            let text = self.phrase(if row == 0 {
                "相关链接|最新动态|通知公告|热门文章|推荐阅读|栏目导航|新闻"
            } else {
                crate::wording::NEWS
            });
            top = self.sheet.set(&text, own, top, self.body) + spacing;
        }
        (if is_left { right } else { left }, top)
    }

    fn bars(&mut self, bars: &[(&str, f32)], lane: Lane, mut top: f32) -> f32 {
        for &(choices, share) in bars {
            if !self.dice.chance(share) {
                continue;
            }
            let items: Vec<&str> = self.dice.word(choices).split(';').collect();
            let (style, outwards) =
                (self.body.sized(self.dice.between(0.7, 1.1), Tone::Caption), self.dice.chance(0.6));
            let set = |(index, item): (usize, &&str)| {
                let align = if outwards { index as f32 / (items.len() - 1).max(1) as f32 } else { 0.5 };
                let text = self.phrase(item);
                self.sheet.set(&text, lane.column(index, items.len(), 0.8), top, style.aligned(align))
            };
            top = items.iter().enumerate().map(set).fold(top, f32::max) + self.dice.between(0.2, 1.2);
        }
        top
    }
}
