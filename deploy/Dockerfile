# From the repository's root:
#   docker build -f deploy/Dockerfile --target cpu -t denota:0.5.0-cpu .
# The targets are cpu (the default), cuda, and slim for logic-only entailment.

# Z3's wheel for arm64 needs glibc 2.38, which Debian has from trixie on.
FROM python:3.11-slim-trixie AS interpreter
ENV PIP_NO_CACHE_DIR=1 \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    PIP_ROOT_USER_ACTION=ignore


# The list of dependencies stands apart, so that a change of source reinstalls none of them.
FROM interpreter AS requirements
COPY pyproject.toml ./
RUN python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > /requirements.txt


FROM interpreter AS wheel
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY shared/src shared/src
COPY services services
RUN pip wheel --no-deps --wheel-dir /wheel .


FROM interpreter AS base
# tini passes signals on and reaps orphaned provers. Numba's threads use libgomp.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 tini \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 denota \
    && useradd --uid 10001 --gid 10001 --home-dir /tmp --no-create-home denota \
    && install --directory --owner 10001 --group 10001 /cache /data
# Made first, or COPY would give the folder the files' mode.
WORKDIR /opt/denota
COPY --chmod=644 constraints.txt deploy/probe.py deploy/requirements-slim.txt ./
# Nothing is written outside /cache, /data and /tmp, so the rest can be read-only.
ENV HOME=/tmp \
    XDG_CACHE_HOME=/cache \
    HF_HOME=/cache/huggingface \
    TORCH_HOME=/cache/torch \
    MPLCONFIGDIR=/cache/matplotlib \
    NUMBA_CACHE_DIR=/cache/numba \
    DENOTA_CACHE_DIR=/cache/denota \
    DENOTA_STORE=/data \
    DENOTA_ALIVE_FILE=/tmp/worker.alive \
    DENOTA_LOG_FORMAT=json \
    PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["tini", "--", "denota"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]


FROM base AS slim
RUN pip install --constraint constraints.txt --requirement requirements-slim.txt
COPY --from=wheel /wheel ./
RUN pip install --no-deps ./*.whl
WORKDIR /tmp
USER 10001:10001
CMD ["serve", "--host", "0.0.0.0", "--port", "8000", "--only", "entailment"]


# PyPI's torch brings its own CUDA libraries; the container runtime mounts the driver.
FROM base AS cuda
# Some of torch's GPU operations are Triton kernels, whose launchers are compiled on first use.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev \
    && rm -rf /var/lib/apt/lists/*
COPY --from=requirements /requirements.txt ./
RUN pip install --constraint constraints.txt --requirement requirements.txt
COPY --from=wheel /wheel ./
RUN pip install --no-deps ./*.whl
# GKE mounts the driver's libraries in this folder.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64 \
    NVIDIA_DRIVER_CAPABILITIES=compute,utility
WORKDIR /tmp
USER 10001:10001


FROM base AS cpu
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
# Only these two come from that index. They satisfy the pins, so no CUDA library follows.
RUN pip install --constraint constraints.txt --no-deps --index-url "$TORCH_INDEX" torch torchvision
COPY --from=requirements /requirements.txt ./
RUN pip install --constraint constraints.txt --requirement requirements.txt
COPY --from=wheel /wheel ./
RUN pip install --no-deps ./*.whl
WORKDIR /tmp
USER 10001:10001
