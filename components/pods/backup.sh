# Backs one store up with restic, or restores it: backup.sh backup|restore STORE
# It runs in the store's own image, for tools of the server's version. Those images have bash and no Python.
set -euo pipefail
action=$1 store=$2

# A password of the stack's own would be lost with the stack, which is when backups are needed.
restic() { "$RESTIC" --insecure-no-password --cache-dir /tmp/restic "$@"; }
# So that a restore needs only the right to read.
read_only() { restic --no-lock "$@"; }
fail() { echo "$*" >&2; exit 1; }

save() {
  local status=0
  restic backup --host "$CLUSTER" --retry-lock 10m "$@" | tee /tmp/saved || status=$?
  # When some file could not be read, restic keeps the rest as if it were a backup.
  if ((status == 3)); then
    restic forget --retry-lock 10m "$(sed -n 's/^snapshot \(.*\) saved$/\1/p' /tmp/saved)"
  fi
  return "$status"
}

# With --stdin-from-command, restic records nothing unless the command succeeds.
save_output() { save --stdin-filename dump --stdin-from-command -- "$@"; }

mongodb_login() {
  (umask 077 && printf 'password: "%s"\n' "$PASSWORD" >/tmp/mongodb.yaml)
  login=(--config /tmp/mongodb.yaml --host "$STORE_HOST:$STORE_PORT" --username "$STORE_USER")
  login+=(--authenticationDatabase admin)
}

backup_mongodb() {
  mongodb_login
  save_output mongodump "${login[@]}" --archive
}

restore_mongodb() {
  mongodb_login
  # Read through once, so that a damaged backup is found before anything is dropped.
  read_only dump "$1" dump >/dev/null
  # `admin` holds the password of the stack that made the backup.
  read_only dump "$1" dump |
    mongorestore "${login[@]}" --archive --drop --stopOnError --nsExclude 'admin.*' --nsExclude 'config.*'
}

postgres_login() { export PGHOST=$STORE_HOST PGPORT=$STORE_PORT PGUSER=$STORE_USER PGPASSWORD=$PASSWORD; }

backup_postgres() {
  postgres_login
  save_output pg_dump --no-owner --no-privileges
}

restore_postgres() {
  postgres_login
  {
    echo "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
          WHERE datname = current_database() AND pid <> pg_backend_pid();"
    # The whole schema, or the tables of a later version of the service would stay and break its migration.
    echo "BEGIN; DROP SCHEMA public CASCADE; CREATE SCHEMA public;"
    read_only dump "$1" dump && echo "COMMIT;"
  } | psql --no-psqlrc --quiet --set ON_ERROR_STOP=1 >/dev/null
}

backup_files() {
  cd "$FOLDER"
  # restic refuses a folder with nothing in it.
  [[ -e .backed-up ]] || touch .backed-up
  save --exclude "$FOLDER/lost+found" .
}

restore_files() { read_only restore "$1" --target "$FOLDER"; }

# Prometheus keeps all but its last three hours in blocks: folders, named by ID, that it never changes.
claim_block_folder() {
  exec 9>"$FOLDER/backup.lock"
  flock --nonblock 9 || fail "Another backup or restore of these blocks is running."
  trap 'rm -rf "$FOLDER/staging"' EXIT
  rm -rf "$FOLDER/staging"
  mkdir "$FOLDER/staging"
}

# Not the blocks that Prometheus is writing or deleting, whose names have a suffix.
list_blocks() { find "$1" -mindepth 1 -maxdepth 1 -type d -name '0*' ! -name '*.*' -printf '%f\n'; }

backup_prometheus() {
  claim_block_folder
  local block
  # Hard links keep a block whole if Prometheus merges it into a larger one during the backup.
  for block in $(list_blocks "$FOLDER"); do cp --recursive --link "$FOLDER/$block" "$FOLDER/staging"; done
  touch "$FOLDER/staging/.backed-up"
  (cd "$FOLDER/staging" && save .)
}

# Adds the missing blocks and removes nothing. Prometheus finds them within a minute, and ignores repeated samples.
restore_prometheus() {
  claim_block_folder
  read_only restore "$1" --target "$FOLDER/staging"
  local block
  for block in $(list_blocks "$FOLDER/staging"); do
    [[ -e $FOLDER/$block ]] || mv "$FOLDER/staging/$block" "$FOLDER"
  done
}

# METHOD PATH [BODY]. Prints the answer, which also goes to the log if it is an error.
elastic() {
  local answer
  answer=$(printf 'user = "%s:%s"\n' "$STORE_USER" "$PASSWORD" |
    curl --config - --silent --show-error --fail-with-body --globoff --noproxy '*' --request "$1" \
      --header 'Content-Type: application/json' ${3:+--data "$3"} "http://$STORE_HOST:$STORE_PORT/$2") ||
    { echo "Elasticsearch refused $1 /$2: $answer" >&2; return 1; }
  echo "$answer"
}

# Elasticsearch writes its snapshots to a folder that it shares with this pod. Each run starts with that empty.
claim_snapshot_folder() {
  exec 9>"$FOLDER/lock"
  flock --nonblock 9 || fail "Another backup or restore of Elasticsearch is running."
  local known
  known=$(elastic GET _snapshot)
  if [[ $known == *'"staging":'* ]]; then
    # This also ends a snapshot that a killed job left running.
    elastic DELETE _snapshot/staging/backup &>/dev/null || true
    elastic DELETE _snapshot/staging >/dev/null
  fi
  rm -rf "$FOLDER/staging"
  mkdir "$FOLDER/staging"
}

register_snapshot_folder() {
  elastic PUT _snapshot/staging '{"type": "fs", "settings": {"location": "staging", "readonly": '"$1"'}}' >/dev/null
}

backup_elasticsearch() {
  claim_snapshot_folder
  register_snapshot_folder false
  # Not the system indices, which hold this stack's passwords.
  local answer wanted='{"indices": "*,-.*", "expand_wildcards": "open", "include_global_state": false}'
  answer=$(elastic PUT '_snapshot/staging/backup?wait_for_completion=true' "$wanted")
  [[ $answer == *'"state":"SUCCESS"'* ]] || fail "The snapshot is not whole: $answer"
  cd "$FOLDER/staging"
  save .
}

restore_elasticsearch() {
  claim_snapshot_folder
  read_only restore "$1" --target "$FOLDER/staging"
  register_snapshot_folder true
  local answer index indices
  # Nothing is deleted unless Elasticsearch can read the snapshot.
  elastic GET _snapshot/staging/backup >/dev/null
  indices=$(elastic GET '_cat/indices/*,-.*?h=index&format=txt&expand_wildcards=open,closed')
  for index in $indices; do elastic DELETE "$index" >/dev/null; done
  answer=$(elastic POST '_snapshot/staging/backup/_restore?wait_for_completion=true')
  [[ $answer == *'"failed":0,'* ]] || fail "The restore is not whole: $answer"
}

backup() {
  local status=0
  read_only cat config &>/dev/null || status=$?
  # 10 is restic's "no repository". Any other trouble shows in the next command.
  if ((status == 10)); then restic init; fi
  # Only the locks of jobs that were killed.
  restic unlock
  "backup_$store"
  # Reached only after a good backup. The days count back from the newest, so that one always stays.
  restic forget --retry-lock 10m --host "$CLUSTER" --group-by host --keep-within "${KEEP_DAYS}d" --prune
  restic check --retry-lock 10m
}

writer_answers() (
  exec 3<>"/dev/tcp/$WRITER_HOST/$WRITER_PORT" && printf 'GET / HTTP/1.0\r\n\r\n' >&3 && read -r -t 10 _ <&3
) 2>/dev/null

# `kubectl create job` can set nothing but the name, so the name's last word says which backup.
restore() {
  local wanted=${JOB##*-}
  read_only snapshots --compact
  if [[ $wanted == list ]]; then return; fi
  [[ $wanted =~ ^(latest|[0-9a-f]{8})$ ]] ||
    fail "Nothing was restored. End the job's name with -latest, or with - and one of the IDs above."
  if [[ -n ${WRITER_HOST:-} ]] && writer_answers; then
    fail "Nothing was restored, because a server would write to the store meanwhile. Stop the servers first:" \
      "kubectl -n ml-platform scale deployment $WRITERS --replicas=0"
  fi
  "restore_$store" "$wanted"
  echo "Restored $store from the backup $wanted."
}

"$action"
