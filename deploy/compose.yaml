# One watcher, on the jobs and reports in the folder DROPKERB_DATA.
name: dropkerb
services:
  watch:
    extends: { file: compose.base.yaml, service: dropkerb }
    command: [watch]
    volumes:
      - type: bind
        source: ${DROPKERB_DATA:?Name the folder that holds jobs and reports}
        target: /data
        # A share that is not mounted yet must not be replaced by an empty folder.
        bind: { create_host_path: false }
