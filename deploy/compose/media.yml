# Lets jobs read MEDIA_DIR, as /media, with no upload.
x-media: &media
  environment:
    DENOTA_ROOTS: /media
  volumes:
    - type: bind
      source: ${MEDIA_DIR:?set it in .env to the folder that jobs may read}
      target: /media
      read_only: true

services:
  gateway: *media
  entailment: *media
  embedder: *media
  embedder-gpu: *media
  analysis: *media
