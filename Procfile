web: gunicorn dashboard.wsgi:server --bind 0.0.0.0:${PORT:-8000} --workers ${WEB_CONCURRENCY:-2} --threads 12 --preload
