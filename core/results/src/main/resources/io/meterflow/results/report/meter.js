// One meter or supply point. Those that matter most are on the page, and a command shows any other.

const NEIGHBOURS = 4;

function commandPanel(serial) {
  const {options, settings} = report.readings;
  // A name that starts like an option must come after a double dash.
  const words = serial.startsWith('-')
    ? [...options, '--format', 'html', '--', serial, ...settings]
    : [serial, ...settings, ...options, '--format', 'html'];
  return section(
    'command-section',
    'All of this meter',
    null,
    element(
      'p',
      {},
      'This command writes a page of its own for the meter. With ',
      element('code', {}, '--show readings'),
      ' it lists every value as it was delivered.',
    ),
    element('pre', {id: 'command', tabIndex: 0}, `meterflow meter ${words.map(forShell).join(' ')} > meter.html`),
  );
}

function neighbours(meter, serial) {
  const second = Number(address.finding);
  const isChosen = ([instant, , , , , reason]) => instant === second && reason;
  const values = meter.lines.find(([own, all]) => own === serial && all.some(isChosen))?.[1];
  if (!values) return hint('The neighbours of this value are not on this page. The command below lists them.');
  const at = values.findIndex(isChosen);
  const rows = values.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1).map(value => {
    const [, time, given, givenUnit, step, reason] = value;
    return {time: 1000 * time, given, givenUnit, step, reason, chosen: value === values[at]};
  });
  const columns = [
    {name: 'Time', value: row => row.time, format: moment, wide: true},
    numeric(
      'As delivered',
      row => row.given,
      null,
      row => (row.given == null ? null : `${exact(row.given)} ${row.givenUnit}`.trim()),
    ),
    numeric('Counted', row => row.step, amount),
    {name: 'Finding', value: row => row.reason, cell: row => row.reason && tag(row.reason, 'open')},
  ];
  return [
    element(
      'table',
      {id: 'neighbours'},
      element(
        'thead',
        {},
        element(
          'tr',
          {},
          columns.map(({name, number}) => element('th', {className: number ? 'number' : ''}, name)),
        ),
      ),
      element(
        'tbody',
        {},
        rows.map(row => tableRow(columns, row)),
      ),
    ),
    reasonTerms(rows),
  ];
}

function meterPanel(meter, episodes) {
  const offered = [HOUR, DAY].filter(each => figures(meter, 'meter', each).rows.length);
  if (!offered.length) return note('This meter has no totals on these days.');
  const by = chosenGranularity(offered, DAY);
  const totals = figures(meter, 'meter', by);
  const bucket = by.of(chosenTime());
  const row = totals.at(bucket);
  return section(
    'totals-section',
    'Consumption',
    box(
      'tools',
      granularitySwitch(offered, by),
      periodPicker(
        by,
        totals.rows.map(each => each.bucket),
      ),
      zoomButtons(by, totals.rows),
    ),
    facts('facts', [
      ['Period', labelOf(by, bucket)],
      ['Consumption', by === HOUR ? hourText(totals, bucket) : row?.sum == null ? 'no value' : amount(row.sum)],
      ...['estimated', 'missing', 'export'].map(column => [capitalized(column), row?.[column] && amount(row[column])]),
    ]),
    chart('totals', {by, rows: totals.rows, series: totalSeries(), episodes, figures: 'facts'}),
    hint(
      episodes.length > 0 && 'A red line above the chart marks the time of an alert.',
      meter.tables.length === 1 && 'This meter’s hours found no room on this page.',
    ),
    terms(TOTAL_TERMS),
  );
}

function meterTiles(meter) {
  const days = figures(meter, 'meter', DAY);
  const total = column => sum(days.rows.map(day => day[column]));
  return (
    days.rows.length > 0 &&
    box(
      'tiles',
      tile('total', 'Consumption', amount(total('sum')), daysText(days)),
      tile(
        'estimated',
        'Of which estimated',
        amount(total('estimated')),
        percent(shareOf(total('estimated'), total('sum'))),
      ),
      tile('missing', 'Missing', amount(total('missing')), 'and in no total'),
    )
  );
}

function meterView() {
  const serial = address.meter ?? '';
  const meter = pointOf(serial);
  const names = new Set([serial, meter?.serial, ...(meter?.lines.map(([own]) => own) ?? [])].filter(Boolean));
  const ownAlerts = alerts.filter(alert => names.has(alert.serial));
  const ownFindings = findings.filter(finding => names.has(finding.serial));
  return {
    title: `Meter ${serial}`,
    subtitle: joined(
      [
        meter ? meter.user : ownAlerts[0]?.name,
        meter && meter.serial !== serial && `at supply point ${meter.serial}`,
        (meter ?? ownAlerts[0])?.groups.map(groupLink),
        meter?.zone,
      ],
      ' · ',
    ),
    content: [
      meter
        ? [
            meterTiles(meter),
            address.finding &&
              section('finding-section', 'A finding among its neighbours', null, neighbours(meter, serial)),
            meterPanel(
              meter,
              ownAlerts.filter(alert => alert.since != null),
            ),
          ]
        : [
            note(
              `This page has the consumption of the ${counted(meters.size, 'meter')} that matter most, and this is not one of them.`,
            ),
            knowsMeters && commandPanel(serial),
          ],
      ownAlerts.length > 0 &&
        section(
          'alerts-section',
          'Alerts',
          null,
          alertList('own', ownAlerts, {filters: ALERT_FILTERS}),
          alertTerms(ownAlerts),
        ),
      ownFindings.length > 0 &&
        section('findings-section', 'Findings', null, findingList('found', ownFindings), reasonTerms(ownFindings)),
      meter && [heatMap(figures(meter, 'meter', HOUR)), commandPanel(serial)],
    ],
  };
}
