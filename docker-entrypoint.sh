#!/bin/sh
# The image's `patchwork` command. Started as root, it runs the real one as the user patchwork.
set -eu
program=/opt/patchwork/bin/patchwork
user=patchwork

# The default database is in the working folder, so it lands on Railway's volume wherever that is.
volume=${RAILWAY_VOLUME_MOUNT_PATH:-/data}
[ -z "${RAILWAY_VOLUME_MOUNT_PATH:-}" ] || cd "$volume"

[ "$(id -u)" = 0 ] || exec "$program" "$@"

# Railway, Kubernetes, a bind mount and docker cp all hand over files that belong to root. If they
# can't be taken over, as on a read-only mount, the bot names what it can't write.
chown -fR --from=0 "$user:" "$volume" || true
HOME=$(getent passwd "$user" | cut -d: -f6)
export HOME
exec setpriv --reuid="$user" --regid="$(id -g "$user")" --clear-groups --no-new-privs "$program" "$@"
