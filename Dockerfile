# One image for every service, the migration and the command line.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
# For the verifier's kernel. The compiler stays in this stage.
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
WORKDIR /source
COPY . .
# The environment gets no pip.
RUN python -m venv --without-pip /opt/wellposed \
 && WELLPOSED_KERNEL=compiled \
    python -m pip --python /opt/wellposed/bin/python install --no-cache-dir '.[all]'

# The encoder stays in this stage: serving the videos does not need it.
FROM build AS videos
RUN apt-get update \
 && apt-get install -y --no-install-recommends fonts-wqy-microhei \
 && WELLPOSED_KERNEL=python \
    python -m pip --python /opt/wellposed/bin/python install --no-cache-dir '.[video]' \
 && /opt/wellposed/bin/wellposed videos --out /opt/videos

FROM ${BASE}
# For Chinese in exported PDFs, and the sandbox, which is off until WELLPOSED_RUN_CODE is set.
RUN apt-get update \
 && apt-get install -y --no-install-recommends bubblewrap libseccomp2 fonts-wqy-microhei \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/wellposed /opt/wellposed
COPY --from=videos /opt/videos /opt/videos
ENV PATH=/opt/wellposed/bin:$PATH WELLPOSED_VIDEOS=/opt/videos
# By number, since Kubernetes cannot tell from a name that it is not root.
USER 10001:10001
WORKDIR /tmp
ENTRYPOINT ["wellposed"]
CMD ["--help"]
