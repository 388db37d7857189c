// Which period is chosen, how much of it the data cover, and how it compares with the one before.

const [NONE, PART, WHOLE] = [0, 0.5, 1];
const DOUBTFUL_SHARE = 0.02;

const daysOf = (by, bucket) => {
  const first = DAY.of(by.start(bucket));
  return Array.from({length: Math.max(1, DAY.of(by.start(bucket + 1)) - first)}, (_, at) => first + at);
};

// A district may have a balance and no customers.
const periodOf = group => figures(group, figures(group, 'totals', DAY).rows.length ? 'totals' : 'balance', DAY);

// The data begin or end within a day, or most meters' readings of it are still to come.
function isPartDay(days, day) {
  const [first, last] = [days.rows[0], days.rows.at(-1)];
  const neighbour = day === last ? days.rows.at(-2) : days.rows[1];
  const short =
    (day === first || day === last) && day.hours > 0 && day.hours < 23 && !(neighbour?.hours <= day.hours + 1);
  const late =
    last.bucket - day.bucket < 7 &&
    !day.missing &&
    [1, 2, 3, 4, 5, 6, 7].some(back => days.at(day.bucket - back)?.count > 2 * day.count);
  return short || late;
}

// A week, month or year also holds days that the report was not asked for. Null if nothing is known.
function cover(group, number) {
  const days = periodOf(group);
  const [first, last] = [days.rows[0]?.bucket, days.rows.at(-1)?.bucket];
  if (number >= (days.cut ? first : report.days[0]) && number <= report.days[1]) {
    const day = days.at(number);
    if (day) return isPartDay(days, day) ? PART : WHOLE;
    return !report.readings.spreads && number > first && number < last ? WHOLE : NONE;
  }
  if (!knowsMeters) return null;
  const [from, to] = report.readings.known[group.zone].map(second => 1000 * second);
  const [start, end] = [DAY.start(number), DAY.start(number + 1)];
  if (start >= from - 2 * HOUR_MS && end <= to + HOUR_MS) return WHOLE;
  return start < to && end > from ? PART : NONE;
}

// Says in what way a bucket is not whole, or is empty.
function partOf(group, by, bucket) {
  if (by === HOUR) return '';
  const covers = daysOf(by, bucket).map(day => cover(group, day));
  if (covers.every(share => share === WHOLE)) return '';
  if (covers.includes(null)) return 'may be a part';
  if (by === DAY) return 'part of the day';
  return `part: ${covers.filter(share => share === WHOLE).length} of ${covers.length} days`;
}

const partTag = (group, by, bucket) => partOf(group, by, bucket) && [' ', tag(partOf(group, by, bucket))];
// A balance leaves out the days that lack a bulk meter, even where the customers have them all.
function daysTag(by, balance) {
  const all = balance?.days ? daysOf(by, balance.bucket).length : 0;
  return all > balance?.days && [' ', tag(`${balance.days} of ${all} days`)];
}
const periodFact = (group, by, bucket) => ['Period', [labelOf(by, bucket), partTag(group, by, bucket)]];

// Months differ in length, so it is that of the mean day. A part is compared day for day.
function changeOf(group, by, bucket) {
  const totals = figures(group, 'totals', by);
  let [now, before] = [[totals.at(bucket)], [totals.at(bucket - 1) ?? figures(group, 'before', by).at(bucket - 1)]];
  if (now[0]?.sum == null || before[0]?.sum == null) return null;
  const [own, earlier] = [daysOf(by, bucket), daysOf(by, bucket - 1)];
  const isPart = Boolean(partOf(group, by, bucket) || partOf(group, by, bucket - 1));
  if (isPart) {
    const wholeDay = number => cover(group, number) === WHOLE && figures(group, 'totals', DAY).at(number);
    const pairs = own
      .slice(0, earlier.length)
      .map((day, at) => [wholeDay(day), wholeDay(earlier[at])])
      .filter(pair => pair.every(Boolean));
    [now, before] = [0, 1].map(side => pairs.map(pair => pair[side]));
  }
  const total = (rows, column) => sum(rows.map(row => row[column]));
  const ratio = shareOf(total(now, 'sum'), total(before, 'sum'));
  return ratio == null
    ? null
    : {
        share: (isPart ? ratio : (ratio * earlier.length) / own.length) - 1,
        days: isPart ? now.length : null,
        doubtful:
          [now, before].some(rows => total(rows, 'missing') > DOUBTFUL_SHARE * total(rows, 'sum')) ||
          Math.abs(total(now, 'count') / total(before, 'count') - 1) > DOUBTFUL_SHARE,
      };
}

const changeCell = change =>
  change && [
    signed(percent)(change.share),
    change.days && soft(`on ${counted(change.days, 'day')}`),
    change.doubtful && [' ', tag('uneven')],
  ];

const CHANGE_TERM = [
  'Change',
  'is that of the mean day against the period before. If either is only a part, the days that both have are compared. ' +
    '“Uneven” warns that over 2% is missing in either, or that the number of meters that report differs by as much.',
];

function chosenTime() {
  const given = parseTime(address.date);
  if (!Number.isNaN(given) || !groups.length) return given;
  const days = periodOf(groups[0]).rows;
  const day = days.findLast(row => row.count !== 0 && cover(groups[0], row.bucket) === WHOLE) ?? days.at(-1);
  return DAY.start(day?.bucket ?? report.days[1]);
}

// The date moves only as far as it must, so that another granularity shows the same time.
function chooseBucket(by, bucket, more) {
  const firstDay = DAY.start(groups.length ? periodOf(groups[0]).rows[0]?.bucket : NaN);
  const time = [chosenTime(), firstDay].find(each => by.of(each) === bucket) ?? by.start(bucket);
  const zoom = chosenZoom();
  const shift =
    zoom && (by.start(bucket + 1) <= zoom[0] || by.start(bucket) > zoom[1]) ? time - (zoom[0] + zoom[1]) / 2 : 0;
  go({date: isoTime(time), ...(shift && {zoom: zoomText(zoom[0] + shift, zoom[1] + shift)}), ...more});
}

const granularitySwitch = (offered, by) =>
  element(
    'div',
    {className: 'switch', role: 'group', ariaLabel: 'Granularity'},
    offered.map(each =>
      button(`by-${each.name}`, capitalized(each.name), () => go({by: each.name}), {ariaPressed: each === by}),
    ),
  );

function periodPicker(by, buckets) {
  const bucket = by.of(chosenTime());
  const step = (id, text, ariaLabel, next) =>
    button(id, text, () => next != null && chooseBucket(by, next), {ariaLabel, ariaDisabled: next == null});
  // A year's hours are too many for one list, so the list has their days.
  const listed = by === HOUR ? DAY : by;
  const numbers = [...new Set([bucket, ...buckets].map(each => listed.of(by.start(each))))].sort(
    (one, other) => other - one,
  );
  const hour = chosenTime() - DAY.start(DAY.of(chosenTime()));
  return box(
    'picker',
    step(
      'earlier',
      '‹',
      `Earlier ${by.name}`,
      buckets.findLast(each => each < bucket),
    ),
    select(
      'period',
      'Period',
      numbers.map(each => [each, labelOf(listed, each)]),
      listed.of(chosenTime()),
      each => chooseBucket(by, by === HOUR ? HOUR.of(DAY.start(Number(each)) + hour) : Number(each)),
    ),
    by === HOUR &&
      select(
        'hour',
        'Hour',
        Array.from({length: 24}, (_, at) => HOUR.of(chosenTime() - hour) + at).map(each => [
          each,
          clock(HOUR.start(each)),
        ]),
        bucket,
        each => chooseBucket(by, Number(each)),
      ),
    step(
      'later',
      '›',
      `Later ${by.name}`,
      buckets.find(each => each > bucket),
    ),
  );
}

function daysText(days) {
  const ends = new Set([days.rows[0], days.rows.at(-1)].filter(Boolean).map(day => date(DAY.start(day.bucket))));
  return ([...ends].join(' to ') || 'No values on these days') + (days.cut ? ' (earlier days left out)' : '');
}
