// The panels that only some groups have: forecasts, night flow and the balance.

const LOSS_TERM = [
  'Loss',
  'is what entered a district, less what left it and what its customers used or probably used. Its share is of what stayed in the district. Weeks, months and years count only the days that have a loss.',
];
const BAND_TERM = ['The band', 'from low to high is where the forecaster expects about nine hours in ten to fall.'];
const ERROR_TERMS = [
  ['Compared use', 'is the consumption in the hours for which a meter has both a reading and a forecast.'],
  ['Bias', 'is the forecast for those hours, less the compared use.'],
  [
    'WAPE',
    '(weighted absolute percentage error) adds up how far each meter’s forecast was off in each hour, as a share of the compared use. Errors in both directions count.',
  ],
  [
    'Group WAPE',
    'does the same for the group’s hourly sums. Members’ errors cancel there, so it is usually lower, and it is the one to plan on.',
  ],
];

// A band that was made for another forecast, or for other members, would mislead.
function withBands(group, by, rows) {
  const bands = figures(group, 'bands', by);
  return bands.rows.length
    ? rows.map(row => {
        const band = bands.at(row.bucket);
        return Math.abs(band?.forecast - row.sum) <= 0.005 * Math.abs(row.sum) + 1e-3
          ? {...row, low: band.low, high: band.high}
          : row;
      })
    : rows;
}

const BAND_SERIES = ['high', 'low'].map(edge => ({
  label: capitalized(edge),
  colour: '#eccab0',
  of: row => row[edge],
  edge: true,
}));
const bandFact = row => ['Band', row?.high != null && `${digits(row.low)} to ${amount(row.high)}`];

function bandHint(group, by, rows) {
  if (!figures(group, 'bands', HOUR).rows.length) return null;
  if (by !== HOUR) return hint(link({...address, by: 'hour'}, 'The hours show the forecast’s band.'));
  return rows.some(row => row.high != null)
    ? terms([BAND_TERM])
    : hint('The band that was given belongs to another forecast, and is not shown.');
}

// A week's or month's whole forecast may cover other days than its readings, so those show only what can be compared.
function forecastPanel(group, by) {
  const [totals, errors] = ['totals', 'errors'].map(topic => figures(group, topic, by));
  const isWhole = by === HOUR || by === DAY;
  const rows = isWhole ? withBands(group, by, figures(group, 'forecasts', by).rows) : errors.rows;
  if (!rows.length) return null;
  const bucket = by.of(chosenTime());
  const row = {...rows.find(each => each.bucket === bucket), ...errors.at(bucket)};
  const known = (name, key, format) => [name, row[key] != null && format(row[key])];
  const used = each => (isWhole ? totals.at(each.bucket)?.sum : each.actual);
  return section(
    'forecast-section',
    'Forecast',
    null,
    facts('forecast-facts', [
      row.actual == null ? ['Period', labelOf(by, bucket)] : periodFact(group, by, bucket),
      ['Forecast', row.sum != null && [amount(row.sum), soft(`for ${counted(row.count, 'meter')}`)]],
      bandFact(row),
      known('Compared use', 'actual', amount),
      known('Its forecast', 'forecast', amount),
      known('Bias', 'bias', signed(amount)),
      known('WAPE', 'wape', percent),
      known('Group WAPE', 'groupWape', percent),
    ]),
    chart('forecast', {
      by,
      rows,
      figures: 'forecast-facts',
      series: [
        {
          label: isWhole ? 'Consumption' : 'Compared use',
          colour: by === HOUR ? COLOURS.dark : COLOURS.blue,
          line: by === HOUR,
          of: each => (partOf(group, by, each.bucket) ? null : used(each)),
        },
        {
          label: 'Part of a period',
          colour: COLOURS.pale,
          of: each => (partOf(group, by, each.bucket) ? used(each) : null),
        },
        ...BAND_SERIES,
        {
          label: 'Forecast',
          colour: COLOURS.orange,
          of: each => (isWhole ? each.sum : each.forecast),
          line: true,
          always: true,
        },
      ],
    }),
    bandHint(group, by, rows),
    errors.rows.length > 0 && terms(ERROR_TERMS),
  );
}

function nightPanel(group) {
  const nights = figures(group, 'nights', DAY);
  if (!nights.rows.length) return null;
  const day = DAY.of(chosenTime());
  const night = nights.at(day);
  return section(
    'night-section',
    'Night flow',
    null,
    facts('night-facts', [
      ['Night', night ? labelOf(HOUR, 24 * day + night.hour) : `${labelOf(DAY, day)}: no value`],
      ...[
        ['Customers', 'flow'],
        ['Inflow', 'inflow'],
        ['Loss', 'loss'],
      ].map(([name, key]) => [name, night?.[key] != null && flow(night[key])]),
    ]),
    chart('night', {
      by: DAY,
      rows: nights.rows,
      height: 170,
      format: flow,
      axisUnit: `${unit}/h`,
      figures: 'night-facts',
      episodes: alerts.filter(alert => !alert.serial && alert.groups[0] === group),
      series: [
        {label: 'Customers', colour: COLOURS.blue, of: row => row.flow, always: true},
        {label: 'Inflow', colour: COLOURS.dark, of: row => row.inflow, line: true},
        {label: 'Loss', colour: COLOURS.red, of: row => row.loss, line: true},
      ],
    }),
    terms([
      [
        'Night flow',
        'is that of the lowest hour from 02:00 to 05:00, when little but leaks run. Meters that did not report can make it look low.',
      ],
    ]),
  );
}

function balancePanel(group, by) {
  const {rows, at} = figures(group, 'balance', by);
  if (!rows.length) return null;
  const bucket = by.of(chosenTime());
  const row = at(bucket);
  return section(
    'balance-section',
    'Balance',
    null,
    facts('balance-facts', [
      row ? periodFact(group, by, bucket) : ['Period', `${labelOf(by, bucket)}: no inflow is known`],
      ...(row
        ? [
            ['Counted', daysTag(by, row)],
            ['Inflow', amount(row.inflow)],
            ['Outflow', row.outflow && amount(row.outflow)],
            ['Consumption', amount(row.consumption)],
            ['Missing', row.missing && amount(row.missing)],
            ['Loss', row.loss == null ? 'unknown: a meter has no value' : amount(row.loss)],
            ['Loss share', row.lossShare != null && percent(row.lossShare)],
          ]
        : []),
    ]),
    chart('balance', {
      by,
      rows,
      height: 170,
      figures: 'balance-facts',
      series: [
        {
          label: 'Consumption',
          colour: COLOURS.blue,
          of: each => (partOf(group, by, each.bucket) ? null : each.consumption),
        },
        {
          label: 'Part of a period',
          colour: COLOURS.pale,
          of: each => (partOf(group, by, each.bucket) ? each.consumption : null),
        },
        {label: 'Inflow', colour: COLOURS.dark, of: each => each.inflow, line: true, always: true},
        {label: 'Loss', colour: COLOURS.red, of: each => each.loss, line: true},
      ],
    }),
    terms([LOSS_TERM]),
  );
}
