use docent_answer::costume::graph::Graph;
use docent_shared::costume::Fact;
use docent_shared::ontology::{Class, HERITAGE};

use super::*;

fn tables(files: &[(&str, &[u8])]) -> (Tables, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("costume")).unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join("costume").join(name), bytes).unwrap());
    let files = Files::of_folder(folder.path()).unwrap();
    let mut survey = Survey::of(&files);
    let tables = read(&mut survey);
    (tables, survey.problems.iter().map(Problem::to_string).collect())
}

fn added(tables: &Tables) -> Vec<&Fact> {
    tables
        .graph
        .facts
        .iter()
        .zip(&tables.stated)
        .filter(|(_, stated)| stated.file.starts_with("costume/"))
        .map(|(fact, _)| fact)
        .collect()
}

#[test]
fn our_graph_is_large_whole_and_mostly_checked() {
    let (Tables { graph, .. }, problems) = tables(&[]);
    assert_eq!(problems, [""; 0]);
    assert!(graph.entities.len() >= 600 && graph.facts.len() >= 4000);
    assert!(10 * graph.facts.iter().filter(|fact| fact.unchecked).count() <= graph.facts.len());
    for entity in &graph.entities {
        assert!(
            [&entity.pinyin, &entity.english, &entity.description_en].iter().all(|text| !text.is_empty()),
            "{}",
            entity.name
        );
    }
    for fact in graph.facts.iter().filter(|fact| fact.text && fact.relation != HERITAGE) {
        assert!(!fact.english.is_empty(), "{fact:?}");
    }
    let graph = Graph::new(graph);
    assert!(["周朝", "汉朝", "唐朝", "清朝"].map(|name| graph.place(name).unwrap()).is_sorted());
}

#[test]
fn every_drawing_is_of_an_entity_names_parts_and_has_only_shapes() {
    let (entities, files) =
        (tables(&[]).0.graph.entities, Files::built_in(&files::COSTUME).with_extension("pictures/", false, &["svg"]));
    let drawn: Vec<_> = entities.iter().filter(|entity| !entity.drawing.is_empty()).collect();
    assert!(drawn.len() == files.len() && drawn.len() >= 30);
    for entity in drawn {
        assert!(entity.parts().count() >= 4 && entity.drawing.contains("示意图"), "{}", entity.name);
        let shapes = ["svg", "g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text"];
        let mut tags = entity
            .drawing
            .split('<')
            .skip(1)
            .map(|tag| tag.trim_start_matches('/').split([' ', '>', '\n']).next().unwrap());
        assert!(
            tags.all(|tag| shapes.contains(&tag))
                && !["style=", "href", " on"].iter().any(|sign| entity.drawing.split('<').any(|tag| tag
                    .split('>')
                    .next()
                    .unwrap()
                    .contains(sign))),
            "{}",
            entity.name
        );
    }
}

#[test]
fn a_curator_adds_entities_aliases_and_facts_in_either_language_and_encoding() {
    let entities = "名称,类型,别名,简介\n馆藏绛纱衫,服装,绛衫,本馆的一件衫。\n深衣,,馆中深衣,\n";
    let facts = "head;relation;tail;dynasty;rank;source\n绛衫;material;纱;明代;文官 一品|二品;馆藏档案\n绛衫;用途;\"夏天穿; 很凉快\";;;馆藏档案\n";
    let (tables, problems) = tables(&[("a.csv", &encoding_rs::GBK.encode(entities).0), ("b.csv", facts.as_bytes())]);
    assert_eq!(problems, [""; 0]);
    let [material, purpose] = added(&tables)[..] else { panic!() };
    assert_eq!(
        [&material.head, &material.relation, &material.dynasty, &material.rank],
        ["馆藏绛纱衫", "材料", "明朝", "文官 一品|二品"]
    );
    assert!(material.unchecked && !material.text && purpose.text);
    let graph = Graph::new(tables.graph);
    let own = graph.entity("深衣").unwrap();
    assert!(own.aliases.contains(&"馆中深衣".into()) && own.class == Class::Garment && !own.description.is_empty());
}

#[test]
fn every_broken_row_is_named_with_its_cause() {
    let facts = "head,relation,tail,dynasty,sex,source\n没有的衣,材料,纱,,,档案\n深衣,价格,十两,,,档案\n深衣,材料,唐朝,,,档案\n唐朝,材料,纱,,,档案
深衣,起源于,很久以前,,,档案\n深衣,材料,纱,皇帝,,档案\n深衣,材料,纱,,中,档案\n深衣,材料,纱,,,\n";
    let entities = "name,type,description\n甲,衣裳,一件\n乙,服装,\n丙,服装,一件\n丙,服装,又一件\n深衣,首服,一顶\n";
    let photos = "name,file,credit,alt\n深衣,../secret.jpg,本馆,正面\n深衣,a.jpg,,正面\n深衣,a.jpg,本馆,正面\n";
    let (_, problems) = tables(&[
        ("e.csv", entities.as_bytes()),
        ("f.csv", facts.as_bytes()),
        ("p.csv", photos.as_bytes()),
        ("x.tsv", b"a\tb\n"),
    ]);
    let expected = [
        "x.tsv: no column is headed",
        "e.csv, row 2: the type \"衣裳\"",
        "e.csv, row 3: description is empty",
        "e.csv, row 5: 丙 is also declared in costume/e.csv, row 4",
        "e.csv, row 6: 深衣 is a 服装 already",
        "f.csv, row 2: \"没有的衣\" is no entity",
        "f.csv, row 3: the relation \"价格\"",
        "f.csv, row 4: 材料 leads to a 材料, and 唐朝 is a 朝代",
        "f.csv, row 5: 材料 starts from a 服装",
        "f.csv, row 6: \"很久以前\" is no entity",
        "f.csv, row 7: dynasty takes a 朝代, and 皇帝 is a 穿着者",
        "f.csv, row 8: sex is",
        "f.csv, row 9: source is empty",
        "p.csv, row 2: ../secret.jpg: it leaves the folder",
        "p.csv, row 3: credit is empty",
        "p.csv, row 4: a.jpg: there is no such file in costume/",
    ];
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    problems
        .iter()
        .zip(expected)
        .for_each(|(problem, start)| assert!(problem.starts_with(&format!("costume/{start}")), "{problem}"));
}

#[test]
fn of_a_file_under_review_only_accepted_rows_enter() {
    let review =
        "accept,head,relation,tail,source,note\n,深衣,用途,甲,文,\nyes,深衣,用途,乙,文,\nno,没有的衣,用途,丙,文,\n";
    let (tables, problems) = tables(&[("review.csv", review.as_bytes())]);
    assert_eq!(
        (added(&tables).iter().map(|fact| fact.tail.as_str()).collect::<Vec<_>>(), problems.len()),
        (vec!["乙"], 0)
    );
}

#[test]
fn an_exported_formula_stays_text_and_reads_back_as_it_was() {
    let (first, _) = tables(&[("f.csv", "head,relation,tail,source\n深衣,用途,=1+1,档案\n".as_bytes())]);
    let mut exported = Vec::new();
    export::csv(&first.graph, &mut exported).unwrap();
    assert!(exported.ends_with("深衣,用途,'=1+1,,,,,档案\n".as_bytes()));
    let (second, problems) = tables(&[("f.csv", &exported)]);
    assert_eq!((second.graph, problems), (first.graph, Vec::new()));
}
