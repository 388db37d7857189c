// What ReportPage.java wrote, as groups, meters, alerts and findings.

const report = JSON.parse(document.getElementById('data').textContent);
const hasReadings = report.dataset === 'readings';
const subject = hasReadings ? 'Consumption' : 'Forecast';
const namedUnit = report.unit || report.readings.unit;
const unit = namedUnit?.replace('m3', 'm³') || 'units';
// An export from tables that other jobs filled knows nothing of single meters.
const knowsMeters = 'known' in report.readings;
const fileOf = stem => stem + report.extension;

// In an array of numbers, a text stands for so many more of the number before it.
const expand = values =>
  values.flatMap((value, at) => (typeof value === 'string' ? Array(Number(value)).fill(values[at - 1]) : value));

function unpack({steps, columns}) {
  const named = Object.entries(columns).map(([name, values]) => [name, expand(values)]);
  let bucket = 0;
  return expand(steps).map((step, at) => {
    const row = {bucket: (bucket += step)};
    for (const [name, values] of named) row[name] = values[Math.min(at, values.length - 1)];
    return row;
  });
}

// The rows of a group or a meter. They are cut if there were earlier ones that found no room.
function figures(owner, topic, by) {
  const key = `${topic} ${by.name}`;
  if (!owner.unpacked.has(key)) {
    const pieces = owner.tables.filter(table => table.topic === topic && GRANULARITIES[table.by] === by).reverse();
    const rows = pieces.flatMap(unpack);
    const byBucket = new Map(rows.map(row => [row.bucket, row]));
    owner.unpacked.set(key, {
      rows,
      at: bucket => byBucket.get(bucket),
      cut: pieces[0]?.cut,
      skipped: new Set(pieces.flatMap(piece => piece.skipped)),
    });
  }
  return owner.unpacked.get(key);
}

// A long key is shortened only as far as it still tells its group from the others.
function labelGroups(all) {
  const isUuid = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
  const short = length => key => (isUuid.test(key) ? key.slice(0, length) : key);
  const byKeys = (group, ...keys) => `${capitalized(group.type)} ${keys.filter(Boolean).join(' / ')}`;
  const choices = group => [
    group.name ||
      (group.key === 'all' && !group.area ? 'All meters' : byKeys(group, short(8)(group.area || group.key))),
    ...[8, 13, 36].flatMap(length =>
      [[group.area || group.key], [group.key, group.area]]
        .map(keys => byKeys(group, ...keys.map(short(length))))
        .map(label => (group.name ? `${group.name} (${label})` : label)),
    ),
    `${byKeys(group, group.key, group.area)} #${group.place + 1}`,
  ];
  let unclear = all;
  for (let step = 0; unclear.length; step++) {
    const uses = new Map();
    unclear.forEach(group => (group.label = choices(group)[step] ?? choices(group).at(-1)));
    all.forEach(({label}) => uses.set(label, (uses.get(label) ?? 0) + 1));
    unclear = step < 8 ? all.filter(group => uses.get(group.label) > 1) : [];
  }
}

const [openByPlace, allByPlace] = [report.alertCounts.openByPlace, report.alertCounts.allByPlace].map(expand);
const groups = report.groups.map(group => ({
  ...group,
  unpacked: new Map(),
  rankings: [],
  openAlerts: openByPlace[group.place],
  allAlerts: allByPlace[group.place],
}));
const byPlace = new Map(groups.map(group => [group.place, group]));
const groupsAt = places => places.map(place => byPlace.get(place)).filter(Boolean);
labelGroups(groups);
report.hours.forEach(({place, tables}) => byPlace.get(place)?.tables.push(...tables));
report.rankings.forEach(({place, tables}) => byPlace.get(place)?.rankings.push(...tables));
const rankedMeters = report.rankings.flatMap(item => item.meters);

const meters = new Map();
for (const {serial, user, places, sketch, hours} of report.meters) {
  if (hours) meters.get(serial).tables.push(hours);
  else
    meters.set(serial, {serial, user, groups: groupsAt(places), ...sketch, tables: [sketch.days], unpacked: new Map()});
}
// A finding names the meter, which may be one of several at its supply point.
const pointOf = serial =>
  meters.get(serial) ?? [...meters.values()].find(point => point.lines.some(([own]) => own === serial));

const alerts = report.alerts.map(([kind, serial, name, places, since, until, seconds, volume, note]) => ({
  kind,
  serial,
  name,
  volume,
  groups: groupsAt(places),
  open: until == null,
  since: since == null ? null : 1000 * since,
  until: until == null ? null : 1000 * until,
  lasted: seconds > 0 ? 1000 * seconds : null,
  note: note.replace(/(?<=\d)(?= an hour| a day)|(?<=peak is [\d.]+)$/g, `\u00a0${unit}`),
}));

const findings = report.findings
  .map(([serial, time, value, reason]) => ({
    serial,
    reason,
    value: Number(value),
    time: parseTime(time.slice(0, 19)),
    second: Date.parse(time) / 1000,
  }))
  .sort((one, other) => one.serial.localeCompare(other.serial) || one.time - other.time);
