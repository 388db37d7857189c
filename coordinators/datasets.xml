<?xml version="1.0" encoding="UTF-8"?>
<!--
  Folders are named by the local day, and Oozie names instances in UTC. So every minute is an instance,
  whatever the zone, and a coordinator asks for the one that reads like its own local time.
-->
<datasets>
  <dataset name="meter-landing" frequency="${coord:minutes(1)}" initial-instance="1970-01-01T00:00Z" timezone="UTC">
    <uri-template>${root}/landing/${YEAR}/${MONTH}/${DAY}</uri-template>
    <done-flag>_SUCCESS</done-flag>
  </dataset>

  <dataset name="plug-outliers-landing" frequency="${coord:minutes(1)}" initial-instance="1970-01-01T00:00Z" timezone="UTC">
    <uri-template>${root}/plug-outliers/landing/${YEAR}/${MONTH}/${DAY}</uri-template>
    <done-flag>_SUCCESS</done-flag>
  </dataset>

  <dataset name="phasor-stats-landing" frequency="${coord:minutes(1)}" initial-instance="1970-01-01T00:00Z" timezone="UTC">
    <uri-template>${root}/phasor-stats/landing/${YEAR}/${MONTH}/${DAY}</uri-template>
    <done-flag>_SUCCESS</done-flag>
  </dataset>

  <!-- For the coordinators of consumers. -->
  <dataset name="meter-exports" frequency="${coord:minutes(1)}" initial-instance="1970-01-01T00:00Z" timezone="UTC">
    <uri-template>${root}/exports/${YEAR}/${MONTH}/${DAY}</uri-template>
    <done-flag>_SUCCESS</done-flag>
  </dataset>
</datasets>
