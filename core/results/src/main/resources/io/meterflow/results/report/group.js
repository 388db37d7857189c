// One group: its totals over time, the figures of the chosen period, and its other panels.

const FEW_DAYS = 7;
const REPORTING_TERM = ['Reporting', 'is the share of members that have any value in the period.'];

const bucketsOf = (group, by) =>
  [
    ...new Set(
      ['totals', 'balance', 'forecasts'].flatMap(topic => figures(group, topic, by).rows.map(row => row.bucket)),
    ),
  ].sort((one, other) => one - other);
const granularitiesOf = group =>
  GRANULARITIES.filter(by => group.tables.some(table => GRANULARITIES[table.by] === by && table.topic !== 'before'));

function groupTiles(group) {
  const days = figures(group, 'totals', DAY).rows;
  const total = column => sum(days.map(day => day[column]));
  const length = days.at(-1)?.bucket - days[0]?.bucket + 1;
  // A day with no row is one on which no member reported.
  const expected = total('members') + (length - days.length) * group.members;
  const {openAlerts: open, allAlerts: all} = group;
  return box(
    'tiles',
    days.length > 0 && [
      tile('total', subject, amount(total('sum')), `in ${counted(length, 'day')}`),
      hasReadings &&
        tile(
          'estimated',
          'Estimated',
          percent(shareOf(total('estimated'), total('sum'))),
          `and ${amount(total('missing'))} is missing`,
        ),
      tile('complete', 'Reporting', percent(shareOf(total('count'), expected)), 'of members’ days have a value'),
    ],
    knowsMeters &&
      tile(
        'open-alerts',
        'Open alerts',
        whole(open),
        `and ${whole(all - open)} that ended`,
        {view: 'alerts', 'alerts.group': group.label},
        open,
      ),
  );
}

function bucketFacts(group, by, rows) {
  const bucket = by.of(chosenTime());
  const row = rows.find(each => each.bucket === bucket);
  if (!row) {
    const totals = figures(group, 'totals', by);
    const reason =
      totals.cut && bucket < totals.rows[0].bucket
        ? `not on this page: see ${fileOf('aggregates')}`
        : by === HOUR
          ? hourText(totals, bucket)
          : 'no value';
    return facts('facts', [
      ['Period', labelOf(by, bucket)],
      [subject, reason],
    ]);
  }
  return facts('facts', [
    periodFact(group, by, bucket),
    [subject, amount(row.sum)],
    bandFact(row),
    ['Change', by !== HOUR && changeCell(changeOf(group, by, bucket))],
    ...['estimated', 'missing', 'export'].map(column => [capitalized(column), row[column] && amount(row[column])]),
    ['Reporting', `${whole(row.count)} of ${whole(row.members)}`],
  ]);
}

function totalsPanel(group, by) {
  const totals = figures(group, 'totals', by);
  const rows = hasReadings ? totals.rows : withBands(group, by, totals.rows);
  const offered = granularitiesOf(group);
  const lacksHours = !offered.includes(HOUR) && figures(group, 'totals', DAY).rows.some(day => day.hours);
  return section(
    'totals-section',
    subject,
    box(
      'tools',
      granularitySwitch(offered, by),
      periodPicker(by, bucketsOf(group, by)),
      zoomButtons(by, rows.length ? rows : figures(group, 'balance', by).rows),
    ),
    rows.length > 0
      ? [
          bucketFacts(group, by, rows),
          chart('totals', {
            by,
            rows,
            figures: 'facts',
            series: [...totalSeries(row => partOf(group, by, row.bucket)), ...BAND_SERIES],
          }),
          element(
            'h3',
            {},
            'Reporting ',
            element('span', {className: 'hint'}, 'members that have a value, and in red those that have none'),
          ),
          chart('reporting', {
            by,
            rows,
            height: 56,
            strip: true,
            figures: 'facts',
            series: [
              {colour: COLOURS.red, of: () => 1},
              {colour: COLOURS.green, of: row => shareOf(row.count, row.members)},
            ],
          }),
        ]
      : element('p', {}, 'No customer of this group has a value.'),
    hint(
      totals.cut && `Only the latest ${counted(rows.length, by.name)} found room on this page.`,
      lacksHours && `This group’s hours found no room on this page. They are in ${fileOf('aggregates')}.`,
    ),
    !hasReadings && bandHint(group, by, rows),
    rows.length > 0 && terms([CHANGE_TERM, ...(hasReadings ? TOTAL_TERMS : [])]),
  );
}

function groupView() {
  const group =
    groups.find(({key, area}) => key === address.group && area === (address.area ?? '')) ??
    (address.group ? null : groups[0]);
  if (!group)
    return {
      title: 'No such group',
      content: note('This page has no such group. ', link({}, 'The overview lists those that it has.')),
    };
  const by =
    chosenGranularity(
      granularitiesOf(group),
      periodOf(group).rows.length < FEW_DAYS && granularitiesOf(group).includes(HOUR) ? HOUR : DAY,
    ) ?? DAY;
  const own = alerts.filter(alert => alert.groups.includes(group));
  const choices = [...groups]
    .sort((one, other) => compareText(one.label, other.label))
    .map(each => [each.place, each.label]);
  return {
    title: group.label,
    subtitle: [
      daysText(periodOf(group)),
      counted(group.members, 'member'),
      group.zone,
      present([group.key, group.area]).join(' / '),
    ].join(' · '),
    content: [
      groups.length > 1 &&
        element(
          'label',
          {className: 'tools'},
          'Group',
          select('group', 'Group', choices, group.place, place => go(groupAddress(byPlace.get(Number(place))))),
        ),
      groupTiles(group),
      totalsPanel(group, by),
      balancePanel(group, by),
      nightPanel(group),
      forecastPanel(group, by),
      box('pair', rankingPanel(group, by), heatMap(figures(group, 'totals', HOUR))),
      knowsMeters &&
        section(
          'alerts-section',
          'Alerts',
          null,
          alertList('own', own, {total: group.allAlerts, filters: ALERT_FILTERS}),
        ),
    ],
  };
}
