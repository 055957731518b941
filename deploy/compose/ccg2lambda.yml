# Mounts CCG2LAMBDA_DIR, which holds ccg2lambda, its Python and its Coq.
# The path stays the same, because neither a Python environment nor Coq can be moved.
x-ccg2lambda: &ccg2lambda
  environment:
    DENOTA_CCG2LAMBDA: ${DENOTA_CCG2LAMBDA:?set it in .env to ccg2lambda's own folder}
  volumes:
    - type: bind
      source: &folder ${CCG2LAMBDA_DIR:?set it in .env to an absolute path}
      target: *folder
      read_only: true

services:
  gateway: *ccg2lambda
  entailment: *ccg2lambda
