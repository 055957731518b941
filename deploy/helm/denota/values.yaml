# docs/deployment.md explains these. An installation needs image.repository, secret and store.url.

image:
  # Where you pushed the images. A service pulls REPOSITORY:VERSION-TARGET.
  repository: ""
  version: ""  # Empty: the chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: []

# The name of a Secret that you make. Its keys are api-keys, redis-password,
# s3-access-key-id and s3-secret-access-key.
secret: ""

store:
  url: ""  # s3://BUCKET or s3://BUCKET/PREFIX
  endpoint: ""  # Empty: AWS.
  region: us-east-1
  # False where the service account is the identity, as with IRSA.
  keysInSecret: true

# The name of a service account that you make. Empty: the namespace's default.
serviceAccount: ""

redis:
  # Empty: the chart runs a Redis. It needs no volume, since the store can rebuild what it holds.
  # For your own, give a name that also resolves from KEDA's namespace.
  host: ""
  port: 6379
  database: 0
  tls: false
  image: redis:7.4-alpine
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {cpu: 1, memory: 1Gi}

# Variables for all four services; each service has an `env` too. A value is text, or
# {valueFrom: ...} as in a pod. These win over the chart's own.
env: {}

# Models, their pinned revisions and compiled graphs.
cache:
  # A ReadWriteMany claim that all pods share. Empty: each new pod downloads for itself.
  claim: ""
  # Models that a Job downloads to the claim before each install and upgrade.
  fill: []
  # Never ask the hub: use only what the claim holds.
  offline: false

# A claim whose files jobs may read, as /media.
media:
  claim: ""

# A claim that holds your ccg2lambda, its Python and its Coq.
ccg2lambda:
  claim: ""
  mountPath: /opt/ccg2lambda  # The path at which they were installed.
  folder: /opt/ccg2lambda/ccg2lambda
  python: /opt/ccg2lambda/env/bin/python
  coq: ""  # The folder of coqtop. Empty: Denota's own prover takes the formulas.

ingress:
  enabled: false
  host: ""
  className: ""
  annotations: {}
  tls: true
  tlsSecret: ""  # Empty: RELEASE-tls, as for cert-manager to make.

keda:
  # False: each kind of worker has a fixed number of `replicas`.
  enabled: true
  pollingSeconds: 5
  # How long a queue stays empty before its last worker goes.
  cooldownSeconds: 300

gateway:
  enabled: true
  target: cpu
  replicas: 1
  graceSeconds: 30
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {cpu: 2, memory: 6Gi}
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

entailment:
  enabled: true
  target: cpu  # Or slim, for the logic engine alone.
  # A GPU for each pod's cross-encoder, as for the embedder. It overrides `target`.
  gpu: false
  replicas: 1  # Without autoscaling.
  autoscaling:
    enabled: true
    minReplicas: 1
    maxReplicas: 10
    cpuPercent: 70
  graceSeconds: 30
  resources:
    requests: {cpu: 2, memory: 2Gi}
    limits: {cpu: 2, memory: 6Gi}
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

embedder:
  enabled: true
  # A GPU for each worker, with the cuda image and a toleration of the nvidia.com/gpu taint.
  gpu: false
  replicas: 1  # Without KEDA.
  minReplicas: 0
  maxReplicas: 8
  # Starting a worker costs about as much as a few shards.
  stepsPerWorker: 4
  # On SIGTERM a worker finishes its step. A shard takes under a minute or two on two cores.
  graceSeconds: 300
  # What you leave out is 2 cores and 4Gi to 8Gi. With a GPU it is 8 cores and 12Gi to 16Gi,
  # since a core decodes only about 330 photos a second.
  resources: {}
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

analysis:
  enabled: true
  replicas: 1  # Without KEDA.
  minReplicas: 0
  maxReplicas: 4
  stepsPerWorker: 1
  # Training is one long step, and scaling down may pick its worker. If cut off, it starts over.
  graceSeconds: 3600
  resources:
    requests: {cpu: 2, memory: 4Gi}
    limits: {cpu: 2, memory: 8Gi}
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
