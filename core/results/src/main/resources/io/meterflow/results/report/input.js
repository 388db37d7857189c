// What was wrong with the input: warnings, findings of validation, and rejected lines.

const REASONS = {
  spike: 'A register above the meter’s level, as a misread gives. It is set aside.',
  dip: 'A register below the meter’s level, as a misread gives. It is set aside.',
  'error code': 'A number that meters send in place of a value, such as 9999999. It is set aside.',
  'wrong date': 'Its date is far from those of the meter’s other values. It is set aside.',
  'implausible consumption': 'More than the meter could have passed. It is set aside.',
  'not fitted': 'By the meters file, the meter was not in place then. It is set aside.',
  wrap: 'The register passed its highest number and began again. The step counts.',
  'new meter': 'The register began again near 0. What it shows counts.',
  restart: 'The register begins again at 0 regularly. What it shows counts.',
  swap: 'The register moved to another level and went on from there. The jump does not count.',
  backwards: 'The register fell and stayed down. The step counts, and is negative.',
};

const reasonTerms = rows =>
  terms(
    Object.entries(REASONS)
      .filter(([reason]) => rows.some(row => row.reason === reason))
      .map(([reason, meaning]) => [`${capitalized(reason)}:`, meaning]),
  );

const findingAddress = ({time, second}) => ({
  by: 'hour',
  date: isoTime(time),
  finding: second,
  zoom: zoomText(time - 2 * DAY_MS, time + 2 * DAY_MS),
});

function findingList(id, rows, more) {
  return list({
    id,
    rows,
    file: 'set-aside.csv',
    empty: 'Validation found nothing.',
    columns: [
      {
        name: 'Meter',
        value: row => row.serial,
        wide: true,
        cell: row => [meterLink(row.serial, findingAddress(row)), soft(pointOf(row.serial)?.user)],
      },
      {name: 'Reason', value: row => row.reason},
      field('Time', 'time', moment),
      field('As delivered', 'value', exact),
    ],
    filters: [{name: 'Reason', of: row => row.reason}],
    ...more,
  });
}

const reasonsText = ({reasons}) =>
  element(
    'span',
    {className: 'hint'},
    Object.entries(reasons)
      .map(([reason, times]) => `${reason}: ${whole(times)}`)
      .join(' · '),
  );

const rejectedList = () =>
  list({
    id: 'rejected',
    file: 'rejected.csv',
    total: report.input.rejected.count,
    empty: 'No line was rejected.',
    rows: report.rejected.map(([file, line, reason, text]) => ({file, line, reason, text})),
    columns: [
      {name: 'File', value: row => row.file, wide: true},
      numeric('Line', row => Number(row.line), whole),
      {name: 'Reason', value: row => row.reason},
      {name: 'Text', value: row => row.text, wide: true},
    ],
    filters: [
      {name: 'Reason', of: row => row.reason},
      {name: 'File', of: row => row.file},
    ],
  });

const inputView = () => ({
  title: 'Input',
  subtitle: 'What was wrong with the readings, for all groups',
  content: [
    report.warnings.length > 0 &&
      section(
        'warnings',
        'Warnings',
        null,
        report.warnings.map(warning => note(warning)),
      ),
    report.input
      ? [
          section(
            'findings-section',
            'Findings',
            reasonsText(report.input.findings),
            findingList('findings', findings, {first: 25, total: report.input.findings.count}),
            reasonTerms(findings),
          ),
          section('rejected-section', 'Rejected lines', reasonsText(report.input.rejected), rejectedList()),
        ]
      : note('This export was given no ingest report, so it cannot tell what was rejected or set aside.'),
  ],
});
