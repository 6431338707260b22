//! The words that time controls are written with, in the languages of reports and regulations.

use shakmaty::Color;

use super::tokens::{HOUR, MINUTE, Token};

/// What a word or a sign does in a time control.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// A unit of so many seconds.
    Unit(u64),
    Token(Token),
    /// "Move", in a language that has no plural after a number.
    MoveOrMoves,
    /// Russian's `с`: seconds after a number, and otherwise "from".
    SecondsOrFrom,
    /// The `x` of `90' x 40`, and of `2 x 90 min` for two players.
    Times,
    Filler,
}

/// Each list runs English, German, Dutch, French, Spanish, Portuguese, Italian, Romanian, Polish,
/// Czech, Hungarian, Turkish, Russian, Persian. A word that is not here is refused, never skipped,
/// since it may change the sense.
const WORDS: &[(Meaning, &str)] = &[
    (
        Meaning::Unit(HOUR),
        "h hr hrs hour hours std stunde stunden uur heure heures hora horas ora ore oră godz \
         godzina godziny hod hodina hodiny óra saat ч час часа ساعت",
    ),
    (
        Meaning::Unit(MINUTE),
        "' m mn min mins minute minutes minuten minuut minuto minutos minuti minut minuty minuta \
         minutter minuter perc dk dakika мин минут минуты минута دقیقه",
    ),
    (
        Meaning::Unit(1),
        "\" s sec secs second seconds sek sekunde sekunden seconde seconden secondes seg segs sg \
         segundo segundos secondi secunde sekund sekundy sekunder mp másodperc sn saniye сек \
         секунд секунды ثانیه",
    ),
    (Meaning::Token(Token::Bare(1000)), "one"),
    (Meaning::Token(Token::Slash), "/"),
    (Meaning::Token(Token::Plus), "+ | plus zzgl más mas mais più piu artı плюс"),
    (Meaning::Token(Token::Colon), ":"),
    (
        Meaning::Token(Token::Separator),
        ", ; ، then thereafter afterwards dann danach anschließend daarna puis ensuite luego poi \
         apoi potem następnie poté затем далее",
    ),
    (
        Meaning::Token(Token::Move),
        "move mv zug zet coup cp jugada jug movimiento mov lance jogada mossa mutare mutarea ruch \
         ruchu posunięcie posuniecie posunięcia tah tahu ход хода",
    ),
    (
        Meaning::Token(Token::Moves),
        "moves mvs züge zügen zuege zuegen zetten coups cps jugadas movimientos lances jogadas \
         mosse mm mutări mutari ruchów ruchow ruchach posunięć posuniec tahů tazích ходов",
    ),
    (Meaning::MoveOrMoves, "lépés lépésre hamle حرکت"),
    (
        Meaning::Token(Token::Increment),
        "i inc incr increment increments bonus fischer inkrement zuschlag zeitzuschlag gutschrift \
         zeitgutschrift incrément ajout incremento acréscimo acrescimo abbuono добавлением \
         добавление добавка",
    ),
    (Meaning::Token(Token::Delay), "d delay bronstein verzögerung"),
    (Meaning::Token(Token::Side(Color::White)), "w white"),
    (Meaning::Token(Token::Side(Color::Black)), "b black"),
    (Meaning::Token(Token::Versus), "v vs versus"),
    (Meaning::Token(Token::From), "from since ab vanaf dès depuis partir desde dalla dal od از"),
    (Meaning::SecondsOrFrom, "с"),
    (
        Meaning::Token(Token::After),
        "after at nach après apres después despues tras após apos dopo după dupa po после",
    ),
    (Meaning::Times, "x ×"),
    (Meaning::Filler, ". - – ( ) [ ] = & st nd rd th er ème eme º ª ° го"),
    // Labels.
    (
        Meaning::Filler,
        "standard classical classic rapid rapidplay blitz bullet chess fide time control tc rate \
         play tempo bedenkzeit schnellschach blitzschach turnierschach modus speeltempo cadence \
         rapide lente classique ritmo juego jogo rápido rapido rápidas rapidas clásico clasico \
         estándar relámpago cadenza lampo riflessione ritm joc gry szachy szybkie контроль \
         времени рапид блиц классика",
    ),
    (
        Meaning::Filler,
        "a added addition additional all an and beginning both by cumulative each end entire every \
         extra finish first followed for g game gamewith in ko next of on per player players \
         quickplay remainder remaining rest sd side starting sudden death that the to whole with",
    ),
    (
        Meaning::Filler,
        "alle das dem den der des die ersten für fuer fur ganze gesamte je jeden mit partie pro \
         restlichen restliche spieler und zusätzlich eerste en het met partij speler voor",
    ),
    (
        Meaning::Filler,
        "à au avec chaque de du et fin joueur la le les mat par pour premier premiers reste toute \
         acumulativos adicionales cada con del el jugador las los para partida por primer primera \
         primeras resto toda y ao as com da do e jogador nocaute o os primeira primeiro primeiros",
    ),
    (
        Meaning::Filler,
        "della di finire giocatore il ogni partita partire prima prime terminare tutta cu fiecare \
         începând incepand jucător jucator partidă partidei pe pentru primele restul și si",
    ),
    (
        Meaning::Filler,
        "dla dokończenie każde każdy na partię partii pierwszego za zawodnika každý partii zbytek \
         başına için до за и игроку каждому каждый конца на начиная партии партию первого \
         برای به ازای هر اول و",
    ),
];

/// The meaning of a word in lower case.
pub(super) fn meaning(word: &str) -> Option<Meaning> {
    let lists = |(_, words): &&(Meaning, &str)| words.split(' ').any(|listed| listed == word);
    WORDS.iter().find(lists).map(|&(meaning, _)| meaning)
}
