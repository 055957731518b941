# One address for the page and every route. The longer rule wins.
http:
  routers:
    entailment:
      rule: PathPrefix(`/v1/entailment`) || PathPrefix(`/v1/phrase-similarity`)
      service: entailment
    gateway:
      rule: PathPrefix(`/`)
      service: gateway

  services:
    entailment:
      loadBalancer:
        servers: [{url: "http://entailment:8000"}]
    gateway:
      loadBalancer:
        servers: [{url: "http://gateway:8000"}]
