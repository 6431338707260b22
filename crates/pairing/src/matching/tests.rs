//! Every matcher against trying all matchings.

use fastrand::Rng;

use super::*;

fn random_graph(rng: &mut Rng, size: usize) -> Graph {
    let (mut graph, density) = (Graph::new(size), rng.u32(15..90));
    for (a, b) in (0..size).flat_map(|b| (0..b).map(move |a| (a, b))) {
        if rng.u32(..100) < density {
            graph.add_edge(a, b);
        }
    }
    graph
}

fn perfect_matchings(graph: &Graph, vertices: &[usize]) -> Vec<Vec<usize>> {
    let Some((&a, others)) = vertices.split_first() else { return vec![vec![0; graph.size()]] };
    let mut all = Vec::new();
    for &b in others.iter().filter(|&&b| graph.has_edge(a, b)) {
        let rest: Vec<_> = others.iter().copied().filter(|&other| other != b).collect();
        for mut mates in perfect_matchings(graph, &rest) {
            (mates[a], mates[b]) = (b, a);
            all.push(mates);
        }
    }
    all
}

#[test]
fn the_outer_vertices_are_those_that_can_be_left_over() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let size = 2 * rng.usize(..5) + 1;
        let graph = random_graph(&mut rng, size);
        let can_be_left = |&left: &usize| {
            let rest: Vec<_> = (0..size).filter(|&vertex| vertex != left).collect();
            !perfect_matchings(&graph, &rest).is_empty()
        };
        let expected: Vec<_> = (0..size).filter(can_be_left).collect();
        let (mates, forest) = graph.maximum_matching(0..size);
        for (a, b) in mates.iter().enumerate().filter_map(|(a, &b)| Some((a, b?))) {
            assert!(graph.has_edge(a, b) && mates[b] == Some(a));
        }
        let left_over = mates.iter().filter(|mate| mate.is_none()).count();
        assert_eq!(left_over == 1, !expected.is_empty());
        if left_over == 1 {
            assert_eq!(forest.outer().members().collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn the_blossom_algorithm_finds_the_cheapest_matching() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let size = 2 * rng.usize(..6);
        let graph = random_graph(&mut rng, size);
        let costs: Vec<_> = (0..size * size).map(|_| vec![rng.i32(0..3), rng.i32(0..20)]).collect();
        let total = |mates: &Vec<usize>| {
            let edges = || (0..size).filter(|&a| a < mates[a]).map(|a| &costs[a * size + mates[a]]);
            [0, 1].map(|digit| edges().map(|cost| cost[digit]).sum::<i32>())
        };
        let all = perfect_matchings(&graph, &(0..size).collect::<Vec<_>>());
        let cost = |a, b| graph.has_edge(a, b).then(|| costs[a * size + b].clone());
        let found = cheapest_perfect_matching(size, cost);
        assert_eq!(found.as_ref().map(total), all.iter().map(total).min());
        assert!(found.is_none_or(|mates| all.contains(&mates)));
    }
}

#[test]
fn a_face_holds_exactly_the_matchings_that_meet_every_demand() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..2000 {
        let size = 2 * rng.usize(1..6);
        let graph = random_graph(&mut rng, size);
        let mut all = perfect_matchings(&graph, &(0..size).collect::<Vec<_>>());
        let Ok(mut face) = Face::new(graph) else {
            assert!(all.is_empty());
            continue;
        };
        for vertex in 0..size {
            let class: Vec<_> = (0..size).map(|_| rng.usize(..4)).collect();
            let table: Vec<_> = (0..16).map(|_| rng.usize(..3)).collect();
            let cost =
                |a: usize, b: usize| table[4 * class[a].min(class[b]) + class[a].max(class[b])];
            let open: Vec<_> = (0..size).filter(|&vertex| face.is_open(vertex)).collect();
            let total =
                |mates: &Vec<usize>| open.iter().map(|&a| cost(a, mates[a])).sum::<usize>() / 2;
            let least = all.iter().map(total).min();
            assert_eq!(face.minimise(|vertex| class[vertex], cost), least);
            all.retain(|mates| Some(total(mates)) == least);

            for (&a, &b) in open.iter().flat_map(|a| open.iter().map(move |b| (a, b))) {
                let possible = all.iter().any(|mates| mates[a] == b);
                assert_eq!(face.can_meet(a, &set_of(size, [b])), Some(possible));
            }
            if face.is_open(vertex) {
                let first = all.iter().map(|mates| mates[vertex]).min();
                assert_eq!(face.fix_first(vertex, &set_of(size, 0..size)), first);
                all.retain(|mates| Some(mates[vertex]) == first);
            }
            assert_eq!(face.check(), Some(()));
        }
    }
}

/// Big enough for scaling, sweeps and rows of several words.
#[test]
fn a_face_agrees_with_the_blossom_algorithm_on_larger_graphs() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..60 {
        let size = 2 * rng.usize(10..70);
        let (mut graph, degree) = (Graph::new(size), rng.choice([6, 20, 100]).unwrap());
        for (a, b) in (0..size * degree / 2).map(|_| (rng.usize(..size), rng.usize(..size))) {
            if a != b {
                graph.add_edge(a, b);
            }
        }
        let digits = [(4, 2), (30, 60), (6, 3)].map(|(classes, dearest)| {
            let class: Vec<_> = (0..size).map(|_| rng.usize(..classes)).collect();
            (class, Vec::from_iter((0..900).map(|_| rng.usize(..dearest))))
        });
        let cost = |(class, table): &(Vec<usize>, Vec<usize>), a: usize, b: usize| {
            table[30 * class[a].min(class[b]) + class[a].max(class[b])]
        };
        let all_digits = |a, b| digits.iter().map(|digit| cost(digit, a, b) as i32).collect();
        let best =
            cheapest_perfect_matching(size, |a, b| graph.has_edge(a, b).then(|| all_digits(a, b)));
        let face = Face::new(graph).ok();
        assert_eq!(best.is_some(), face.is_some());
        let Some((best, mut face)) = best.zip(face) else { continue };
        for digit in &digits {
            let least = (0..size).map(|a| cost(digit, a, best[a])).sum::<usize>() / 2;
            assert_eq!(face.minimise(|v| digit.0[v], |a, b| cost(digit, a, b)), Some(least));
        }
    }
}
