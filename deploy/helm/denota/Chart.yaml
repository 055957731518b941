apiVersion: v2
name: denota
description: Denota's gateway, workers and entailment service.
type: application
version: 0.5.0
appVersion: 0.5.0
