# Traefik's own settings. It reads its routes from a file, and so needs no Docker socket.
global:
  checkNewVersion: false
  sendAnonymousUsage: false

entryPoints:
  web:
    address: 0.0.0.0:8080
    transport:
      respondingTimeouts:
        readTimeout: 6h  # The default of a minute would cut off large uploads.

ping:
  entryPoint: web

providers:
  file:
    filename: /etc/traefik/routes.yml
    watch: false

serversTransport:
  forwardingTimeouts:
    idleConnTimeout: 4s  # Shorter than the servers', so no request meets a closing connection.
