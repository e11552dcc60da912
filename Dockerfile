FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt '/src[postgres]' \
    && useradd --uid 10001 driftlands \
    && install --directory --owner driftlands /data

USER 10001
VOLUME /data
ENV DRIFTLANDS_BIND=0.0.0.0 DRIFTLANDS_PORT=7777 DRIFTLANDS_WORLD=/data/world
EXPOSE 7777
ENTRYPOINT ["driftlands"]
CMD ["host"]
