-- The peer of `meterflow aggregate`. Reads readings.csv, groups.csv and users.csv from the working
-- folder and writes rollup.out.csv, a row for each group and bucket as DAIAD's tables hold it.
-- It trusts its input: it takes the stated differences and looks for no duplicates.
SET TimeZone = 'UTC';
SET preserve_insertion_order = false;

-- The large tables carry numbers only; names are joined back at the end.
CREATE TEMP TABLE customers AS
SELECT CAST(row_number() OVER (ORDER BY serial) AS INTEGER) AS meter, serial,
       concat_ws(';', user_key, username, serial) AS caption
FROM read_csv('users.csv', sep = ';', header = false, auto_detect = false, columns =
  {serial: 'VARCHAR', user_key: 'VARCHAR', username: 'VARCHAR', given: 'VARCHAR', family: 'VARCHAR'});

CREATE TEMP TABLE memberships AS
SELECT DISTINCT meter, zone_name, concat(group_key, area_key) AS group_name,
       CAST(dense_rank() OVER (ORDER BY zone_name) AS SMALLINT) AS zone_id,
       CAST(dense_rank() OVER (ORDER BY concat(group_key, area_key)) AS INTEGER) AS group_id
FROM read_csv('groups.csv', sep = ';', header = false, auto_detect = false, columns =
  {group_type: 'VARCHAR', group_key: 'VARCHAR', area_key: 'VARCHAR', serial: 'VARCHAR', zone_name: 'VARCHAR'})
JOIN customers USING (serial);

CREATE TEMP TABLE members AS SELECT group_id, meter, zone_id FROM memberships ORDER BY meter;

CREATE TEMP TABLE uses AS
SELECT meter, CAST(epoch_ms(stamp) // (15 * 60 * 1000) AS INTEGER) AS quarter_hour, amount
FROM read_csv('readings.csv', sep = ';', header = true, auto_detect = false, columns =
  {serial: 'VARCHAR', stamp: 'TIMESTAMP', register: 'FLOAT', amount: 'FLOAT'})
JOIN customers USING (serial);

-- Local time is worked out per quarter hour, since doing it per reading would take most of the run.
CREATE TEMP MACRO label_of(moment) AS CAST(strftime(moment, '%Y%m%d%H') AS INTEGER);
CREATE TEMP TABLE calendar AS
SELECT zone_id, quarter_hour, label_of(wall) AS hour_label, label_of(date_trunc('day', wall)) AS day_label,
       label_of(date_trunc('week', wall)) AS week_label, label_of(date_trunc('month', wall)) AS month_label,
       label_of(date_trunc('year', wall)) AS year_label
FROM (SELECT *, to_timestamp(CAST(quarter_hour AS BIGINT) * 15 * 60) AT TIME ZONE zone_name AS wall
      FROM (SELECT DISTINCT quarter_hour FROM uses) CROSS JOIN (SELECT DISTINCT zone_id, zone_name FROM memberships));

CREATE TEMP TABLE hourly AS
SELECT zone_id, meter, hour_label, sum(amount) AS amount
FROM uses
JOIN (SELECT DISTINCT meter, zone_id FROM memberships) USING (meter)
JOIN calendar USING (zone_id, quarter_hour)
GROUP BY ALL;
DROP TABLE uses;

CREATE TEMP TABLE daily AS
SELECT * FROM (SELECT zone_id, meter, hour_label - hour_label % 100 AS day_label, sum(amount) AS amount FROM hourly GROUP BY ALL)
JOIN (SELECT DISTINCT day_label, week_label, month_label, year_label FROM calendar) USING (day_label);

-- One BIGINT orders a total and carries its meter, so the rankings are bounded heaps and need no sort.
CREATE TEMP MACRO in_order(bits) AS if(bits < 0, xor(bits, 2147483647), bits);
CREATE TEMP MACRO entry_of(amount, meter) AS
  CAST(in_order(CAST(CAST(CAST(amount AS FLOAT) AS BIT) AS INTEGER)) AS BIGINT) * 4294967296 + meter;
CREATE TEMP MACRO amount_of(entry) AS CAST(CAST(in_order(CAST(entry >> 32 AS INTEGER)) AS BIT) AS FLOAT);

CREATE TEMP TABLE statistics AS
SELECT group_id, granularity, label, sum(amount) AS total, count(*) AS meters,
       max(entry, 10) AS largest, min(entry, 10) AS smallest
FROM (SELECT *, entry_of(amount, meter) AS entry FROM (
  SELECT CAST(1 AS TINYINT) AS granularity, zone_id, meter, hour_label AS label, amount FROM hourly
  UNION ALL SELECT CAST(2 AS TINYINT), zone_id, meter, day_label, amount FROM daily
  UNION ALL SELECT CAST(3 AS TINYINT), zone_id, meter, week_label, sum(amount) FROM daily GROUP BY ALL
  UNION ALL SELECT CAST(4 AS TINYINT), zone_id, meter, month_label, sum(amount) FROM daily GROUP BY ALL
  UNION ALL SELECT CAST(5 AS TINYINT), zone_id, meter, year_label, sum(amount) FROM daily GROUP BY ALL))
JOIN members USING (meter, zone_id)
GROUP BY ALL;

SET VARIABLE captions = (SELECT list(caption ORDER BY meter) FROM customers);
CREATE TEMP MACRO spelled(entries) AS array_to_string(
  [getvariable('captions')[entry & 4294967295] || ';' || amount_of(entry) FOR entry IN entries], ';');

COPY (
  SELECT md5(group_name), granularity, label, CAST(total AS FLOAT), amount_of(smallest[1]), amount_of(largest[1]),
         meters, CAST(total / meters AS FLOAT), spelled(list_reverse(largest)), spelled(smallest)
  FROM statistics JOIN (SELECT DISTINCT group_id, group_name FROM memberships) USING (group_id)
) TO 'rollup.out.csv' (HEADER false, DELIMITER '\t');
