# docker compose -f deploy/compose.yaml up -d
# docker compose -f deploy/compose.yaml exec hall flagfall hall --data /event invite chief NAME
# Open `flagfall console --join CODE` outside the container, where it can write its files.
name: flagfall

services:
  hall:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # Join codes hold the machine's address, limits count each caller's own, and mDNS needs the local network.
    network_mode: host
    environment:
      TZ: ${TZ:-UTC}
    volumes:
      - event:/event
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile: 65536
    restart: unless-stopped

volumes:
  event:
