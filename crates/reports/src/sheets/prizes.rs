//! The prize list, for the wall, the ceremony and the treasurer.

use std::cmp::Reverse;

use flagfall_pairing::PlayerIndex;
use flagfall_pairing::prizes::{Award, Money, PrizeList, Rules};
use flagfall_text::{Cell, Table};

use super::SheetBuilder;
use crate::hints::hinted;
use crate::sheet::Block;
use crate::{Error, Request, Sheet};

struct Awarded<'a> {
    rules: &'a Rules,
    list: PrizeList,
    /// With the warnings, and nothing else yet.
    sheet: Sheet,
}

impl SheetBuilder<'_> {
    fn award(&self, title: &str, round: Option<usize>) -> Result<Awarded<'_>, Error> {
        let rules = (self.data.prizes.as_ref())
            .ok_or_else(|| Error::new(hinted("there is no prize file", self.data.hints.prizes)))?;
        if self.data.trf.foreign_scoring.is_some() {
            return Err(Error::new("not all of its points can be counted, so no prize is safe"));
        }
        let mut categories = rules.funds.iter().flat_map(|fund| &fund.category);
        let year = self.year_for_ages(categories.any(|category| category.depends_on_age()))?;
        let standings = self.standings_after(round);
        let list = PrizeList::award(self.tournament, &standings, rules, year);
        let sheet = Sheet::new(title)
            .warned(self.tie_break_warnings())
            .warned(self.provisional_after(standings.rounds()))
            .warned(list.warnings(self.tournament));
        Ok(Awarded { rules, list, sheet })
    }

    /// Each award in a few words. There are none while there can be no prize list.
    pub(crate) fn prizes_won(&self) -> Vec<(PlayerIndex, String)> {
        let Ok(Awarded { rules, list, .. }) = self.award("", None) else { return Vec::new() };
        let won = |award: &Award| {
            let what = format!("{} {}", award.amount, award.trophy);
            Some((award.player?, format!("{} ({})", what.trim_end(), rules.funds[award.fund].name)))
        };
        list.awards().iter().filter_map(won).collect()
    }

    pub(super) fn prize_list(&self, request: &Request) -> Result<Sheet, Error> {
        let Awarded { rules, list, sheet } = self.award("Prize list", request.round)?;
        if let Some(player) = request.player {
            return Ok(sheet.with(Block::Working(list.explain(self.tournament, player))));
        }
        let paid = list.awards().iter().filter(|award| award.player.is_some());
        let paid: Money = paid.map(|award| award.amount).sum();
        Ok(sheet
            .with(Block::Table(self.award_grid(rules, list.awards())))
            .with_text([format!("Awarded: {paid} of {}", rules.total())]))
    }

    /// From the last fund to the first, and in each from the last place to the first.
    pub(super) fn ceremony(&self, request: &Request) -> Result<Sheet, Error> {
        let Awarded { rules, list, sheet } =
            self.award("Prizes in reading order", request.round)?;
        let mut awards = list.awards().to_vec();
        awards.retain(|award| award.player.is_some());
        awards.sort_by_key(|award| Reverse((award.fund, award.place)));
        Ok(sheet.with_table(self.award_grid(rules, &awards), "Nobody has won a prize."))
    }

    fn award_grid(&self, rules: &Rules, awards: &[Award]) -> Table {
        let columns = "fund=Fund,place=Place,start=No,name=Name,amount=Amount,trophy=Trophy";
        let mut grid = Table::labelled(columns.split(','));
        for award in awards {
            let nobody = [Cell::Empty, Cell::code("not awarded")];
            let who = award.player.map_or(nobody, |player| self.who(player));
            let place = [Cell::text(&rules.funds[award.fund].name), Cell::number(award.place)];
            grid.push(
                [place, who, [Cell::number(award.amount), Cell::text(&award.trophy)]].concat(),
            );
        }
        grid
    }

    pub(super) fn receipts(&self, request: &Request) -> Result<Sheet, Error> {
        let Awarded { rules, list, sheet } = self.award("Receipts", request.round)?;
        let paid = list.awards().iter().filter(|award| award.amount.hundredths() > 0);
        let paid = paid.filter_map(|award| Some((award, award.player?)));
        let receipt = |((award, player), number): ((&Award, PlayerIndex), usize)| {
            let wanted = request.player.is_none_or(|only| only == player);
            wanted.then(|| {
                vec![
                    Block::Heading(format!("Receipt {number}")),
                    Block::facts([
                        ("Event", self.data.trf.info.name.clone()),
                        ("Received by", self.tournament[player].name.clone()),
                        (
                            "Prize",
                            format!("{}, place {}", rules.funds[award.fund].name, award.place),
                        ),
                        ("Amount", award.amount.to_string()),
                    ]),
                    Block::signatures(["Date", "Received", "Paid out by"]),
                ]
            })
        };
        let receipts: Vec<_> = paid.zip(1..).filter_map(receipt).collect();
        let none = receipts.is_empty().then(|| "No money is to be paid.".to_owned());
        Ok(sheet.with(Block::Slips(receipts)).with_text(none))
    }
}
