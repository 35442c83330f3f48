//! A small graph for tests.

use docent_shared::costume::{Costume, Entity, Fact};
use docent_shared::ontology::Class;

const ENTITIES: &str = "周朝,朝代,周代,zhōu cháo,Zhou dynasty,一个朝代。
秦朝,朝代,秦,qín cháo,Qin dynasty,一个朝代。
汉朝,朝代,汉代|汉,hàn cháo,Han dynasty,一个朝代。
明朝,朝代,明代|明,míng cháo,Ming dynasty,一个朝代。
清朝,朝代,清代|清,qīng cháo,Qing dynasty,一个朝代。
文官,穿着者,,wén guān,civil officials,管民政的官。
武官,穿着者,,wǔ guān,military officials,带兵的官。
女子,穿着者,女性,nǚ zǐ,women,女人。
一品,穿着者,,yī pǐn,first rank,最高的品级。
二品,穿着者,,èr pǐn,second rank,第二等品级。
补子,部件,胸背,bǔ zi,rank badge,官服上标明品级的方形绣片。
补服,服装,,bǔ fú,badge coat,缀有补子的官服。
仙鹤纹,纹样,,xiān hè wén,crane,白鹤的图案。
锦鸡纹,纹样,,jǐn jī wén,golden pheasant,锦鸡的图案。
狮子纹,纹样,,shī zi wén,lion,狮子的图案。
深衣,服装,,shēn yī,deep robe,上衣和下裳缝连成一体的长衣。
步摇,配饰,,bù yáo,dangling hairpin,插在发髻上、走路时垂珠摇动的首饰。
唐装（唐代服装）,服装,,táng zhuāng,Tang dress,唐代人穿的衣服。
唐装（中式上衣）,服装,,táng zhuāng,Tang jacket,立领盘扣的对襟上衣。
蜡染,工艺,,là rǎn,wax resist,用蜡防染的工艺。
蜡花裙,服装,,là huā qún,wax-flower skirt,一种裙子。";

const FACTS: &str = "补子,纹样,仙鹤纹,明朝,文官 一品
补子,纹样,锦鸡纹,明朝,文官 二品
补子,纹样,狮子纹,明朝,武官 一品|二品
补子,位置,缀在前胸和后背,,
补子,流行于,明朝,,
仙鹤纹,象征,长寿与高洁,,
深衣,起源于,周朝,,
深衣,变化,直裾渐渐取代曲裾,汉朝,
深衣,变化,衣襟绕身数周,秦朝,
深衣,区别,与补服相比，不标品级,,
步摇,穿着者,女子,汉朝,
蜡花裙,工艺,蜡染,,
蜡染,非遗项目,蜡染技艺,,";

pub fn costume() -> Costume {
    let entity = |line: &str| {
        let [name, class, aliases, pinyin, english, description] = line.split(',').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        Entity {
            name: name.into(),
            class: Class::named(class).unwrap(),
            aliases: aliases.split('|').filter(|alias| !alias.is_empty()).map(Into::into).collect(),
            pinyin: pinyin.into(),
            english: english.into(),
            description: description.into(),
            drawing: if name == "补服" {
                r#"<g data-part="补子"/><g data-part="对襟"/>"#.into()
            } else {
                String::new()
            },
            ..Entity::default()
        }
    };
    let entities: Vec<Entity> = ENTITIES.lines().map(entity).collect();
    let fact = |line: &str| {
        let [head, relation, tail, dynasty, rank] =
            line.split(',').map(String::from).collect::<Vec<_>>().try_into().unwrap();
        let text = entities.iter().all(|entity| entity.name != tail);
        Fact { head, relation, tail, text, dynasty, rank, source: "《礼记》".into(), ..Fact::default() }
    };
    Costume { facts: FACTS.lines().map(fact).collect(), entities }
}
