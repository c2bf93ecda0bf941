FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        fonts-dejavu-core libharfbuzz-subset0 libpango-1.0-0 libpangoft2-1.0-0 mdbtools tesseract-ocr \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.lock "/source[s3]" \
    && rm -rf /source \
    && useradd --create-home publicweave \
    && install -d -o publicweave /data

USER publicweave
ENV PUBLICWEAVE_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
CMD ["gunicorn", "--config", "python:publicweave.gunicorn", "--bind", "0.0.0.0:8000"]
