FROM python:3.11-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/*
COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home icetea \
    && install -d -m 700 -o icetea /data
USER icetea
# HF_HOME keeps a model's download in the volume, so that a new container can finish it.
ENV ICETEA_HOME=/data ICETEA_HOST=0.0.0.0 HF_HOME=/data/downloads
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["icetea"]
CMD ["serve"]
