# Two images: `tutor` runs every `ela` command, and `proxy` is Caddy. Both use the Debian packages that the tests use.
FROM debian:bookworm-slim AS base
ARG DEBIAN_FRONTEND=noninteractive
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /tmp --no-create-home ela

FROM base AS proxy
RUN apt-get update \
    && apt-get install -y --no-install-recommends caddy \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o ela -g ela /data
COPY --chmod=644 deploy/Caddyfile /etc/caddy/Caddyfile
ENV XDG_DATA_HOME=/data
USER 10001:10001
EXPOSE 8080 8443
CMD ["caddy", "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]

FROM base AS system
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        python3 libgomp1 bubblewrap libseccomp2 tesseract-ocr tesseract-ocr-eng tesseract-ocr-spa \
    && rm -rf /var/lib/apt/lists/*

FROM system AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends python3-venv \
    && python3 -m venv /opt/uv \
    && /opt/uv/bin/pip install --no-cache-dir uv
# The sandbox cannot write SymPy's bytecode to a read-only image.
ENV UV_PROJECT_ENVIRONMENT=/opt/ela UV_PYTHON=/usr/bin/python3 UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --locked --no-dev --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --locked --no-dev --no-editable

FROM system AS tutor
# A new volume takes its folder's owner.
RUN install -d -o ela -g ela /data /cache /passwords
COPY --from=build /opt/ela /opt/ela
COPY --chmod=755 deploy/make-passwords /usr/local/bin/
ENV PATH=/opt/ela/bin:$PATH LANG=C.UTF-8 ELA_PRODUCTION=true ELA_DATA_DIR=/data XDG_CACHE_HOME=/cache
USER 10001:10001
WORKDIR /data
EXPOSE 8000
CMD ["ela", "serve", "--host", "0.0.0.0"]
