//! Records for tests. The people are invented.

use docent_shared::record::{Record, RecordId};

use crate::site::Site;

pub fn records() -> Vec<Record> {
    let rows = [
        "project:1|name=蜡染技艺|name_en=Batik|project_number=Ⅷ-25|category=传统技艺|applicant=贵州省丹寨县|protection_unit=丹寨县文化馆|description=蜡染是一种防染工艺。画蜡的工具是铜刀。染料取自蓝草。|description_en=Batik is a resist craft. The wax is drawn with a copper knife.",
        "project:2|name=苏绣|project_number=Ⅶ-18|category=传统美术|applicant=江苏省苏州市|description=苏绣以针法细密著称。双面绣两面的图案相同。",
        "project:3|name=灯舞（青田鱼灯舞）|project_number=Ⅲ-50|category=传统舞蹈|applicant=浙江省青田县",
        "project:4|name=苏绣（无锡精微绣）|project_number=Ⅶ-18|applicant=江苏省无锡市",
        "inheritor:1|name=林秀芳|name_en=Lin Xiufang|gender=女|birth_date=1953-07|region=贵州丹寨|project_id=1|project_name=蜡染技艺|project_number=Ⅷ-25|applicant=贵州省丹寨县|biography=林秀芳八岁随外婆学画蜡。代表作是《百鸟图》。",
        "inheritor:2|name=林秀芳|gender=女|birth_date=1941|project_id=2|project_name=苏绣|project_number=Ⅶ-18|applicant=江苏省苏州市",
        "inheritor:3|name=顾文川|name_en=Gu Wenchuan|gender=男|birth_date=1960-02|project_id=2|project_name=苏绣|project_number=Ⅶ-18|applicant=江苏省苏州市|biography=顾文川擅长绣猫。早年师从林秀芳。写过《蜡染与刺绣小史》。",
    ];
    rows.map(record).into()
}

/// Of its id and its `key=value` fields, with `|` between them.
pub fn record(row: &str) -> Record {
    let (id, fields) = row.split_once('|').unwrap();
    Record::new(RecordId(id.into()), fields.split('|').map(|field| field.split_once('=').unwrap()))
}

/// A site of [`records`], without models.
pub fn site() -> Site {
    crate::memory::site(&records())
}
