// Times and numbers as text. A time is local, in milliseconds, and is handled as if it were in UTC.

const HOUR_MS = 3600e3;
const DAY_MS = 24 * HOUR_MS;

const dateFormat = parts => new Intl.DateTimeFormat('en-GB', {timeZone: 'UTC', hourCycle: 'h23', ...parts}).format;
const dayOnly = dateFormat({day: 'numeric', month: 'short'});
const weekday = dateFormat({weekday: 'short', day: 'numeric', month: 'short'});
const date = dateFormat({day: 'numeric', month: 'short', year: 'numeric'});
const clock = dateFormat({hour: '2-digit', minute: '2-digit'});
const month = dateFormat({month: 'short', year: 'numeric'});
const year = dateFormat({year: 'numeric'});
const moment = time => `${date(time)}, ${clock(time)}`;
const isoTime = time => new Date(time).toISOString().slice(0, 16);
const parseTime = text => Date.parse(`${text}Z`);

// Buckets are numbered as in Granularity.java. The ticks are the steps that an axis may take.
const GRANULARITIES = [
  {
    name: 'hour',
    start: n => n * HOUR_MS,
    of: t => Math.floor(t / HOUR_MS),
    label: moment,
    tick: t => (t % DAY_MS ? clock(t) : dayOnly(t)),
    ticks: [1, 2, 3, 6, 12, 24, 48, 96, 168, 336, 720, 1440, 2160, 4320, 8760],
  },
  {
    name: 'day',
    start: n => n * DAY_MS,
    of: t => Math.floor(t / DAY_MS),
    label: t => `${weekday(t)} ${year(t)}`,
    tick: dayOnly,
    ticks: [1, 2, 3, 7, 14, 30, 60, 90, 180, 365, 730, 1825],
  },
  {
    name: 'week',
    start: n => (7 * n - 3) * DAY_MS,
    of: t => Math.floor((t / DAY_MS + 3) / 7),
    label: t => `Week of ${date(t)}`,
    tick: dayOnly,
    ticks: [1, 2, 4, 8, 13, 26, 52, 104, 260],
  },
  {
    name: 'month',
    start: n => Date.UTC(Math.floor(n / 12), n % 12),
    label: month,
    of: t => 12 * new Date(t).getUTCFullYear() + new Date(t).getUTCMonth(),
    tick: month,
    ticks: [1, 2, 3, 4, 6, 12, 24, 60, 120],
  },
  {
    name: 'year',
    start: n => Date.UTC(n, 0),
    of: t => new Date(t).getUTCFullYear(),
    label: year,
    tick: year,
    ticks: [1, 2, 5, 10, 25],
  },
];
const [HOUR, DAY, WEEK, MONTH, YEAR] = GRANULARITIES;
const labelOf = (by, bucket) => by.label(by.start(bucket));

const numberFormat = options => new Intl.NumberFormat('en', options).format;
const whole = numberFormat({maximumFractionDigits: 0});
const tenths = numberFormat({minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: 'negative'});
const fourDigits = numberFormat({maximumSignificantDigits: 4});
const exact = numberFormat({maximumFractionDigits: 6});
const compact = numberFormat({notation: 'compact', maximumSignificantDigits: 4});

// PageJson.java rounds hours and rankings in the same way.
const digits = value => (Math.abs(value) >= 1000 ? whole : fourDigits)(value);
const orDash = format => value => (value == null ? '–' : format(value));
const amount = orDash(value => `${digits(value)}\u00a0${unit}`);
const flow = orDash(value => `${amount(value)}/h`);
// Nearly all must not read as all.
const percent = orDash(share => `${tenths(share < 1 ? Math.min(99.9, 100 * share) : 100 * share)}%`);
const signed = format => value => (value > 0 ? '+' : '') + format(value);
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
const duration = orDash(ms =>
  ms < 2 * DAY_MS ? counted(Math.round(ms / HOUR_MS), 'hour') : counted(Math.round(ms / DAY_MS), 'day'),
);
const capitalized = text => text[0].toUpperCase() + text.slice(1).toLowerCase();

const sum = values => values.reduce((total, value) => total + (value ?? 0), 0);
const shareOf = (part, all) => (part != null && all > 0 ? part / all : null);
const forShell = word => (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
