//! What cards say besides the catalogue's facts. `|` separates choices, the usual ones first.
//!
//! In a phrase, `{place}`, `{craft}`, `{person}`, `{year}`, `{body}`, `{ethnicity}`, `{category}` and `{batch}` stand
//! for a word of that kind, `{words}` for a scrap of prose, and `#` for a digit.

use docent_shared::field::Field;

/// Further blanks, and what each stands for.
pub const BLANKS: [(&str, &str); 4] = [
    ("{trade}", "木匠|银匠|铁匠|石匠|篾匠|皮匠|画工|绣娘|裁缝|农民|渔民|牧民|教师|医生|工人|演员|艺人|琴师|厨师|工匠"),
    ("{level}", "国家级|国家级|国家级|省级|市级|县级|区级|州级|自治区级|浙江省级|广东省省级|北京市级"),
    ("{generation}", "第二代|第三代|第四代|第五代|第六代|第七代|第八代|第九代|第十二代|第#代|第1#代"),
    (
        "{work}",
        "{words}|{words}|百鸟朝凤|松鹤延年|清明上河图|连年有余|八仙过海|关公|贵妃醉酒|花开富贵|十二生肖|钟馗|荷塘|{craft}挂屏",
    ),
];

/// Chinese and English captions.
pub fn captions(field: Field) -> (&'static str, &'static str) {
    match field {
        Field::ProjectNumber => (
            "项目编号|编号|名录编号|项目编码|非遗编号|项目代码|项目号|国家级项目编号|项目序号|名录号|代码|国家名录编号|遗产编号|非遗项目编号",
            "Project No.|No.|Item No.|Project Number|Code|Project Code|Number|Ref.|List No.|Heritage No.",
        ),
        Field::ProjectName => (
            "项目名称|传承项目|项目|非遗项目|所属项目|代表性项目|非遗名称|项目名|遗产名称|传承技艺|名录项目|所传项目|代表项目|非遗项目名称|技艺名称|传承内容|名称|遗产项目|所承技艺|技艺|保护项目",
            "Project|Item|Heritage|Project Name|Heritage Item|Craft|Element|ICH Project|Tradition|Art",
        ),
        Field::Region => (
            "地区|籍贯|所在地区|所在地|所属地区|地域|家乡|出生地|居住地|来自|区域|现居|故乡|地方|祖籍|常住地|流传地区|传承地区|属地|现居地|省市|地点|传承地|乡籍",
            "Region|Hometown|Native Place|Location|From|Area|Birthplace|Place|Origin|Residence",
        ),
        Field::Name => (
            "姓名|传承人|传承人姓名|代表性传承人|名字|传承者|艺人|非遗传承人|持证人|人物|国家级传承人|主讲人|匠人|传人|代表人",
            "Name|Inheritor|Bearer|Full Name|Master|Artist|Practitioner",
        ),
        Field::Gender => ("性别", "Gender|Sex"),
        Field::Occupation => (
            "职业|职务|职称|身份|从事职业|现任|职位|现职|职业身份|职务职称|职务/职称|工作|岗位|从业|现任职务|专业职称|行当|从事工作|社会职务",
            "Occupation|Profession|Title|Position|Job|Role|Job Title|Post",
        ),
        Field::BirthDate => (
            "出生日期|出生年月|出生|生于|生日|出生时间|生年|出生年份|生辰|出生年月日|出生于|生年月|诞辰|年月",
            "Date of Birth|Born|Birth|Birth Date|DOB|Birthday|Year of Birth|D.O.B.",
        ),
        Field::WorkUnit => (
            "工作单位|单位|所在单位|任职单位|供职单位|就职于|所属单位|工作机构|任职机构|服务单位|机构|供职于|所属机构|单位名称|任职于|就职单位|现工作单位|从业单位|工作处所|任职",
            "Work Unit|Employer|Organization|Affiliation|Workplace|Unit|Institution|Works at|Company|Organisation",
        ),
        Field::Applicant => (
            "申报地区或单位|申报单位|申报地区|申报地|申报地区（单位）|申报|申报方|推荐单位|申报地区/单位|申请单位|申报机构|推荐地区|申报者|报送单位|申报地或单位|申报区域|申报主体|项目申报地|申请地区",
            "Applicant|Applying Unit|Nominated by|Applicant Region|Declared by|Nominator|Submitted by|Applied by|Applicant Unit|Declaring Unit",
        ),
        Field::Description => (
            "简介|个人简介|项目简介|传承人简介|人物简介|介绍|项目描述|技艺简介|项目介绍|技艺特点|从艺经历|简历|生平|小传|说明|描述|人物介绍|概述|传承经历|艺术成就|主要事迹|人物小传|艺术简历|技艺特色|传承故事|简述|事迹|关于",
            "Profile|Introduction|Description|Biography|About|Bio|Summary|Overview|Story",
        ),
    }
}

/// Captioned things that are none of the ten fields: Chinese caption, English caption, value.
pub const OTHER_PAIRS: [(&str, &str, &str); 18] = [
    (
        "荣誉|称号|荣誉称号|获奖情况|传承级别",
        "Honours|Award|Status",
        "国家级代表性传承人|代表性传承人|民间文艺山花奖|全国劳动模范|省级金奖|{year}年度人物",
    ),
    ("填表人|审核人|经办人|编辑|记者|策展|录入", "Editor|Curator|Checked by", "{person}|{person} {person}|管理员"),
    (
        "材质|尺寸|主题|地点|展区|关键词|特点|栏目",
        "Material|Size|Theme|Venue|Keywords",
        "{words}|##×##厘米|一楼大厅|第#展厅|{craft}体验|多功能厅",
    ),
    (
        "电话|联系电话|咨询电话|手机|联系方式|传真|预约电话|热线",
        "Tel|Phone|Mobile|Fax|TEL",
        "1##########|0###-########|1## #### ####|400-###-####|0##-########|1##****####",
    ),
    (
        "地址|联系地址|展馆地址|通讯地址|馆址",
        "Address|Add",
        "{place}文化路##号|{place}人民东路###号|{place}老街#号|{place}中山路##号#楼",
    ),
    ("邮编|邮政编码", "Postcode|Zip", "######"),
    (
        "邮箱|电子邮箱|网址|微信|公众号",
        "Email|E-mail|Web|WeChat",
        "feiyi###@example.com|www.example.org|ich####|{craft}之家",
    ),
    (
        "保护单位|项目保护单位|主办单位|承办单位|发证单位|监制|颁发单位|指导单位",
        "Safeguarding Body|Organizer|Issued by",
        "{body}",
    ),
    (
        "认定时间|公布时间|入选时间|发证日期|入选年份|认定年份|有效期至|制表日期|列入年份",
        "Listed|Date|Issued|Year Listed",
        "{year}年|{year}年#月|{year}.0#|{year}-0#-1#|{year}",
    ),
    (
        "证书编号|证号|档案号|展位号|序号|展品编号|流水号|卡号|展位",
        "Certificate No.|Booth|Serial|ID",
        "0#-####|A-##|No.####|{year}####|###|B#-##|FY{year}###",
    ),
    ("级别|等级|名录级别|保护级别", "Level|Grade", "国家级|省级|市级|国家级非遗"),
    ("文化程度|学历", "Education", "小学|初中|高中|中专|大专|本科"),
    ("从艺年限|艺龄|从业时间|年龄", "Years of Practice|Age", "##年|#0余年|##岁"),
    ("师承|师从|师傅|徒弟|摄影|讲解员|联系人|撰稿", "Teacher|Photo|Contact", "{person}"),
    ("传承谱系|代数|传承代际", "Generation|Lineage", "第三代|第五代传人|第七代|家族传承|师徒传承"),
    ("代表作|代表作品|主要作品", "Works|Major Works", "《百鸟朝凤》|《{craft}》|《山水》《花鸟》|《丰收图》等"),
    ("开放时间|展演时间|体验时间", "Hours|Open", "9:00-17:00|周二至周日|每周六14:00|0#:30—1#:30"),
    ("政治面貌|健康状况|备注", "Note|Remarks", "群众|党员|良好|无"),
];

/// Details from the catalogue that are none of the ten fields: key, Chinese caption, English caption.
pub const LISTED_PAIRS: [(&str, &str, &str); 3] = [
    ("ethnicity", "民族|族别", "Ethnicity|Nationality|Ethnic Group"),
    ("category", "类别|项目类别|所属类别|门类|类型|非遗类别", "Category|Type"),
    ("batch", "批次|认定批次|公布批次|入选批次", "Batch"),
];

pub const HEADINGS: &str = "国家级非物质文化遗产代表性传承人|非物质文化遗产代表性传承人|非遗传承人|国家级非物质文化遗产|中国非物质文化遗产|传承人名片|传承人信息卡|非遗传承人名片|\
代表性传承人|传承人简介|非物质文化遗产传承人档案|国家级非物质文化遗产代表性项目代表性传承人|传承人信息登记表|非遗名片|传承人风采|非遗人物|国家级代表性传承人|传承人基本情况|\
传承人档案|非遗档案|代表性传承人证书|传承人证|基本信息|传承人介绍|非遗传承人信息|人物档案|非遗名家|国家级非遗代表性传承人名录|非遗之光|薪火相传|匠心传承|大国工匠|非遗|传承|守艺人|证书|名家风采";

/// Those who issue a card, or show it. None is the person's work unit.
pub const BODIES: &str = "{place}文化馆|{place}非物质文化遗产保护中心|{place}文化和旅游局|文化和旅游部|中华人民共和国文化和旅游部|中国非物质文化遗产保护中心|中国非物质文化遗产馆|\
非物质文化遗产保护中心|非遗保护中心|非物质文化遗产展示馆|非遗博物馆|民俗博物馆|{place}博物馆|{place}非遗馆|{place}群众艺术馆|{place}文化和旅游厅|{place}文化广电旅游局|\
{place}非遗保护协会|{place}民间文艺家协会|中国非物质文化遗产网|中国非遗数字博物馆|国家非遗保护工作办公室|非遗传承人协会|{place}融媒体中心|中国工艺美术馆|{place}档案馆|非遗展览馆|\
市文化馆|省非遗保护中心|非遗保护工作委员会|文化遗产博览会组委会|中国艺术研究院|传统文化促进会|非遗体验中心|{place}图书馆";

/// Uncaptioned words among the values, which are none of them.
pub const TAGS: &str = "国家级|国家级非遗|国家级代表性传承人|代表性传承人|非遗传承人|传承人|第五代传人|省级传承人|{category}|{category}类|{ethnicity}|{batch}|{batch}国家级|\
{year}年入选|{year}年认定|从艺#0年|##岁|师从{person}|活态传承|家族传承|非物质文化遗产|匠心|守艺人|已认证|在世|名家|ICH|INHERITOR|{words}";

pub const LOOSE_HEADINGS: &str = "{body}|{body}|{body}|{body} 第#展厅|{body}·常设展|{body}藏|{words}|{place}非物质文化遗产馆|{place}非遗保护中心|{place}博物馆|{place}文化馆|{year}年文化和自然遗产日|第#届非遗博览会|非遗进校园|非遗展示馆|第#展厅|\
{place}非遗传承人风采展|首页 > 名录 > 代表性传承人|省级非物质文化遗产代表性传承人|{year}非遗购物节|嘉宾证|工作证|参展证|非遗大讲堂|展区#|第#单元|0#|No.0##";

/// The headlines of a sidebar.
pub const NEWS: &str = "{words}|{words}|{words}|{craft}展开幕|{craft}进校园|传承人研修班结业|{year}年度工作会议召开|申报工作启动|第#批名录公布|评审结果公告|非遗周活动预告|数字化保护通知|\
展演日程|招募志愿者|政策解读|{place}举办{craft}大赛|记录工程验收|工坊名单发布|办事指南|学术研讨会举行|馆藏精品|专题讲座报名|关于补助经费的说明|{body}";

/// Sentences of an office or a reporter, which describe nobody.
pub const PREAMBLES: &str = "根据有关规定，现予以公布。|经审核，名单如下：|经本人申请、专家评议，拟认定以下人员：|各有关单位：|现将有关情况通报如下。|请如实填写以下信息，并加盖公章。|\
欢迎参观本展厅，请保持安静。|以下信息由{body}提供。|本期为您介绍一位守艺人。|关于公布第#批代表性传承人的通知|{place}文旅发〔{year}〕##号|附件#|代表性传承人推荐名单|拟入选人员情况";

pub const POSTSCRIPTS: &str = "如有异议，请于#日内向{body}反映。|本表一式两份，涂改无效。|（记者 {person}）|“{words}，{words}。”他对记者说。|“{words}。”临别时，老人笑着说。（{person}）|\
展览将持续至#月##日，欢迎前来观看。|以上内容仅供参考，转载请注明出处。|本证仅限本人使用，不得转借。|活动免费，名额有限，请提前预约。|注：资料截至{year}年#月。|想了解更多，请扫描二维码收听讲解。";

pub const CONTACTS: &str = "电话 1## #### ####|手机：1##########|Tel: 0###-########|T 1##-####-#### E ich###@example.com|地址：{place}文化路##号 电话：0##-########|邮箱 #########@example.com";

pub const ENGLISH_HEADINGS: &str = "Intangible Cultural Heritage|INTANGIBLE CULTURAL HERITAGE|Representative Inheritor|National Intangible Cultural Heritage|\
ICH INHERITOR|China Intangible Cultural Heritage|Inheritor Profile|REPRESENTATIVE INHERITOR OF ICH|Heritage Bearer|LIVING HERITAGE|Master of Craft|INHERITOR CARD";

pub const SLOGANS: &str = "保护非遗 传承文明|守护文化根脉|匠心传承 薪火不息|见人 见物 见生活|保护为主 抢救第一|合理利用 传承发展|非遗让生活更美好|人民的非遗 人民共享|\
传承千年技艺，弘扬民族文化|连接现代生活，绽放迷人光彩|一生只做一件事|留住手艺，留住乡愁|扫码了解更多|扫一扫 听讲解|请勿触摸|请勿使用闪光灯|欢迎预约体验|文化瑰宝 世代相传|\
择一事 终一生|弘扬中华优秀传统文化|守正创新|谢谢参观|技以载道|更多内容请关注公众号|活态传承|古艺新生|口传心授 代代相承|非遗在身边|指尖上的中国";

pub const SIGNATURES: &str = "{body}|{body}|{body}|{body} 制|{body}监制|{body} 印制|{body} 颁发|{body} 编|{body} 立|{body} {year}年|{body} · 第#展厅|图片提供：{body}|{words}|\
{place}文化和旅游局 制|{place}非物质文化遗产保护中心|中华人民共和国文化和旅游部|{place}人民政府|{place}文化馆 宣|{year}年#月|{place}非遗馆 监制|\
资料来源：{place}文化馆|二〇一八年五月|二〇〇九年六月|第#页|- ## -|© {year}|文化部颁发|国务院公布|（盖章）|特发此证|www.example.org|No.######|{place}博物馆藏";

pub const STAMPS: &str = "非遗|传承|匠心|照片|相片|非遗传承|印|艺|PHOTO|二维码|扫码|遗|传|ICH|一寸照片|近照|国家级";

pub const TITLES: &str = "代表性传承人|国家级代表性传承人|传承人|国家级非遗传承人|国家级非物质文化遗产代表性传承人|非遗传承人|第四代传人|省级代表性传承人|项目代表性传承人";

pub const OCCUPATIONS: &str = "农民|教师|演员|工艺美术师|民间艺人|手工艺人|医师|高级工艺美术师|退休|国家一级演员|技师|工人|个体经营者|主任医师|教授|研究员|馆员|歌师|画师|绣娘|\
木匠|银匠|铁匠|石匠|篾匠|陶工|织工|染匠|漆工|厨师|制茶师|酿酒师|药师|乐师|琴师|鼓师|编导|导演|教练|牧民|渔民|茶农|务农|自由职业|退休干部|退休教师|退休职工|文化干部|\
非遗专职传承人|职业艺人|副研究馆员|研究馆员|高级技师|工程师|高级工程师|设计师|艺术总监|技术总监|技术顾问|厂长|团长|副团长|馆长|所长|院长|会长|理事长|董事长|总经理|经理|\
主任|站长|社长|工作室负责人|合作社带头人|车间主任|专业演员|二级演员|戏曲演员|曲艺演员|舞蹈演员|演奏员|歌手|民间歌手|说书人|画家|书法家|雕刻师|陶艺师|中医师|副教授|讲师|\
音乐教师|美术教师|小学教师|武术教练|乡村医生|村干部|职员|个体户|企业家|工匠|手艺人|裁缝|僧人|作家|文化站干事|文艺工作者|工艺师|工艺美术大师|艺术指导|传习所教员|修复师|\
{craft}艺人|{craft}技师|{craft}教师|{craft}演员|{craft}师傅|{craft}工匠|{craft}制作师|{craft}教练";

pub const OCCUPATION_HEADS: &str =
    "民间|专职|高级|资深|退休|首席|乡村|职业|传统|一级|特级|驻馆|文化|手工|非遗|艺术|技艺|工坊|剧团|群众文化|传习";
pub const OCCUPATION_TAILS: &str = "艺人|技师|教师|演员|工匠|顾问|指导|师傅|讲师|工作者|辅导员|研究员|管理员|负责人|从业者|匠人|导师|教员|画工|主理人|经营者|制作人|干部";

pub const INSTITUTIONS: &str = "文化馆|非物质文化遗产保护中心|非遗保护中心|群众艺术馆|博物馆|文化站|歌舞团|剧团|艺术团|艺术研究所|工艺美术研究所|工艺美术厂|民间文艺家协会|中医院|\
职业技术学院|艺术学校|第一中学|中心小学|文化中心|文化和旅游局|文联|曲艺团|传统工艺工作站|民俗博物馆|艺术剧院|非遗馆|文化传播有限公司|工艺品有限公司|民族文化研究会|手工艺合作社|老年大学|画院";

pub const WORKSHOPS: &str = "传习所|传承中心|研究所|工作室|协会|有限公司|传习馆|专业合作社|工坊|传承基地|研究会|艺术馆|保护传承中心|研究院|厂|社|坊|大师工作室|传习中心|艺术团|学校|展示馆";

pub const SURNAMES: &str = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤\
常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬";

pub const DOUBLE_SURNAMES: &str = "欧阳|司马|上官|诸葛|皇甫|司徒|东方|慕容|令狐|夏侯|端木|尉迟";

/// Sentences for the descriptions of invented people.
pub const LIFE: &str = "自幼随父学习{craft}，|##岁起师从{person}学艺，|出身于{craft}世家，|从事{craft}已有#0余年，|{year}年被认定为代表性传承人。|长期从事{craft}的传承与教学，|\
熟练掌握全套技艺，|作品多次在全国展览中获奖。|先后带徒##人。|风格古朴，自成一家。|常年在{place}开班授课。|曾赴多个国家交流展演。|致力于{craft}的保护与推广。|在继承传统的基础上有所创新，|\
整理了大量珍贵资料。|现为{place}{craft}协会会长。|是{craft}第五代传人，|深受当地群众喜爱。|{year}年创办传习所，|多年来坚持走进校园和社区，|技艺精湛，功底深厚。|代表作被{place}博物馆收藏。";

/// Lines of signs and plaques that show no person.
pub const NOTICES: &str = "全国重点文物保护单位|省级文物保护单位|国家级非物质文化遗产|非物质文化遗产传承基地|{place}人民政府立|{year}年#月##日公布|安全出口|游客须知|前言|结语|制作工序|\
原料与工具|历史沿革|{craft}的制作|{craft}的历史|{craft}展区|{craft}体验馆|清代|明 万历|高##厘米 宽##厘米|{place}出土|{person}捐赠|爱国主义教育基地|售票处|洗手间|小心台阶|\
全场#折|包邮|正品保证|新品上市|¥###|限时特价|厂家直销|净含量：###克|欢迎光临|营业中|示范基地|生产性保护示范基地|{place}|禁止吸烟|男|女|EXIT|Welcome|SALE|Gallery #|Preface|\
Materials and Tools|Qing Dynasty (1644-1911)|The pattern is drawn by hand before the cloth is dyed.|Please do not touch the exhibits|Made in China";
