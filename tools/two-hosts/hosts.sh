# shellcheck shell=bash
# Two hosts, a and b: network namespaces that are joined to each other and to nothing else.
# Each runs a DataNode and a NodeManager; a also runs the masters. Needs $checkout and $work.
: "${checkout:?}" "${work:?}"

declare -A address=([a]=10.77.0.1 [b]=10.77.0.2)
made=()
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

namespace() {
  echo "meterflow-$$-$1"
}

make_hosts() {
  local host
  for host in a b; do
    ip netns add "$(namespace $host)" || fail "Cannot make a network namespace."
    made+=("$host")
  done
  ip link add wire netns "$(namespace a)" type veth peer name wire netns "$(namespace b)"
  for host in a b; do
    ip -n "$(namespace $host)" address add "${address[$host]}/30" dev wire
    ip -n "$(namespace $host)" link set lo up
    mkdir -p "$work/$host"
    # Java looks names up here and nowhere else. The machine's own name must mean this host.
    printf '%s\n' "${address[a]} host-a" "${address[b]} host-b" "${address[$host]} $HOSTNAME" \
      "127.0.0.1 localhost" >"$work/$host/hosts"
  done
}

# Whatever runs in a namespace was started by this script.
kill_processes() {
  local ids
  while mapfile -t ids < <(ip netns pids "$(namespace "$1")") && ((${#ids[@]})); do
    kill -KILL "${ids[@]}" 2>/dev/null || true
    sleep 0.1
  done
}

# The wire goes first, so that the other host hears nothing, as after a power cut.
kill_host() {
  ip -n "$(namespace "$1")" link set wire down
  kill_processes "$1"
}

remove_hosts() {
  local host
  for host in "${made[@]}"; do
    kill_processes "$host"
    ip netns delete "$(namespace "$host")"
  done
}

# Runs a command on a host.
on() {
  local host=$1
  shift
  ip netns exec "$(namespace "$host")" env -u HBASE_CONF_DIR "HADOOP_CONF_DIR=$work/conf" \
    "JAVA_TOOL_OPTIONS=-Djdk.net.hosts.file=$work/$host/hosts -Djava.net.preferIPv4Stack=true" "$@"
}

# The sandbox's jars and site files, with the settings of site.txt over them.
install_hadoop() {
  local templates=$checkout/tools/sandbox/src/main/resources/io/meterflow/sandbox
  local port=20000 name ports=() file key value
  mkdir -p "$work/conf" "$work/lib"
  cp "$checkout"/tools/sandbox/target/launcher/{lib/*,meterflow-sandbox*}.jar "$work/lib"
  while read -r name; do
    ports+=(-e "s/$name/$((++port))/g")
  done < <(grep -oh '@port\.[a-z-]*@' "$templates"/*.xml | sort -u)
  for name in {core,hdfs,yarn,mapred}-site capacity-scheduler; do
    {
      sed "${ports[@]}" -e '/meterflow.internal/d; /@user@/d; /<\/configuration>/d' \
        -e "s|/conf/hadoop|/conf|; s|@home@|$work|g; s/127\.0\.0\.1/host-a/g; s/ -javaagent:@agent@//; s/@yarn-memory@/2048/g" \
        -e "s|@container-options@|-XX:+UseParallelGC -XX:-UsePerfData -Dfile.encoding=UTF-8|" "$templates/$name.xml"
      while read -r file key value; do
        [[ $file != "$name" ]] || echo "  <property><name>$key</name><value>$value</value></property>"
      done <"$checkout/tools/two-hosts/site.txt"
      echo "</configuration>"
    } >"$work/conf/$name.xml"
  done
  sed "s|@home@/logs/server.log|\${server.log}|" "$templates/server-log4j.properties" >"$work/conf/server-log4j.properties"
}

# Runs one of Hadoop's servers on a host. The class is named from org.apache.hadoop on.
server() {
  local host=$1 class=$2 log
  log=$work/$host/${class##*.}
  shift 2
  on "$host" env "JAVA_HOME=$java_home" "$java" "@$checkout/conf/hbase-java.options" \
    -Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
    "-Dhost.name=host-$host" "-Dhost.home=$work/$host" "-Djava.io.tmpdir=$work/$host" \
    -Dlog4j.configuration=server-log4j.properties "-Dserver.log=$log.log" \
    -cp "$work/conf:$work/lib/*" "org.apache.hadoop.$class" "$@" </dev/null >"$log.out" 2>&1
}

# Waits for a line in a log, for three minutes at most.
await_log() {
  local deadline=$((SECONDS + 180))
  until grep -qs "$2" "$1"; do
    ((SECONDS < deadline)) || fail "'$2' did not appear in $1."
    sleep 0.5
  done
}

start_masters() {
  java_home=$("$java" -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
  ip -n "$(namespace a)" link set wire up
  ip -n "$(namespace b)" link set wire up
  server a hdfs.server.namenode.NameNode -format -nonInteractive
  (server a hdfs.server.namenode.NameNode &) 2>/dev/null
  (server a yarn.server.resourcemanager.ResourceManager &) 2>/dev/null
  await_log "$work/a/ResourceManager.log" "Transitioned to active state"
  start_workers a b
  await_log "$work/a/NameNode.log" "Leaving safe mode"
  (server a mapreduce.v2.hs.JobHistoryServer &) 2>/dev/null
  await_log "$work/a/JobHistoryServer.log" "Instantiated HistoryClientService"
}

start_workers() {
  local host
  for host; do
    ip -n "$(namespace "$host")" link set wire up
    rm -f "$work/$host"/{DataNode,NodeManager}.log
    (server "$host" hdfs.server.datanode.DataNode &) 2>/dev/null
    (server "$host" yarn.server.nodemanager.NodeManager &) 2>/dev/null
  done
  for host; do
    await_log "$work/$host/DataNode.log" "Successfully sent block report"
    await_log "$work/$host/NodeManager.log" "Registered with ResourceManager"
  done
}
