FROM python:3.11-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/*
COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home icetea \
    && install -d -o icetea /data
USER icetea
ENV ICETEA_HOME=/data ICETEA_HOST=0.0.0.0
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["icetea"]
CMD ["serve"]
