// A group's top and bottom consumers in the chosen period.

// Unless values are spread, all that was used in a silence is booked when it ends.
const endsGap = (serial, by, bucket) =>
  report.readings.spreads === false &&
  alerts.some(
    alert =>
      alert.kind === 'silent' &&
      alert.serial === serial &&
      !alert.open &&
      by.of(alert.since) < bucket &&
      by.of(alert.until) === bucket,
  );

function rankingPanel(group, by) {
  const bucket = by.of(chosenTime());
  const rankings = group.rankings.find(table => GRANULARITIES[table.by] === by)?.rankings ?? [];
  const [, ...sides] = rankings.find(([own]) => own === bucket) ?? [];
  const rows = sides.map(expand).flatMap((side, isBottom) =>
    Array.from({length: side.length / 3}, (_, at) => {
      const [serial, user] = rankedMeters[side[3 * at]];
      return {
        side: isBottom ? 'bottom' : 'top',
        rank: at + 1,
        serial,
        user,
        total: side[3 * at + 1],
        estimated: side[3 * at + 2] || null,
        gap: endsGap(serial, by, bucket),
      };
    }),
  );
  const file = fileOf(hasReadings ? 'rankings' : 'forecast-rankings');
  const around = {
    by: by === HOUR ? 'hour' : 'day',
    date: isoTime(chosenTime()),
    zoom: by === HOUR ? zoomText(by.start(bucket - 48), by.start(bucket + 48)) : null,
  };
  return (
    figures(group, 'totals', by).rows.length > 0 &&
    section(
      'ranking-section',
      'Top and bottom consumers',
      element('span', {className: 'hint'}, labelOf(by, bucket)),
      list({
        id: 'ranking',
        rows,
        first: 20,
        empty: !figures(group, 'totals', by).at(bucket)?.count
          ? 'Nothing to rank in this period.'
          : `This page ranks ${rankings.length ? `the latest ${counted(rankings.length, by.name)}` : `no ${by.name}s`} of this group. All are in ${file}.`,
        columns: [
          {
            name: 'Meter',
            value: row => row.serial,
            cell: row => [hasReadings ? meterLink(row.serial, around) : row.serial, soft(row.user)],
            wide: true,
          },
          {
            name: 'Rank',
            value: row => (row.side === 'top' ? row.rank : 1000 - row.rank),
            cell: row => `${row.side}\u00a0${row.rank}`,
          },
          numeric(
            'Total',
            row => row.total,
            null,
            row => [row.gap && [tag('gap'), ' '], amount(row.total)],
          ),
          field('Estimated', 'estimated'),
        ],
        filters: [{name: 'Side', of: row => row.side}],
      }),
      hint(
        rows.some(row => row.gap) &&
          `A total marked “gap” includes use from a silence that began before this ${by.name}.`,
      ),
    )
  );
}
